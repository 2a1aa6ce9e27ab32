#include "ui/model/session/problem.hpp"

#include <fmt/format.h>

namespace kumiko::ui {

Problem describe(const Diagnostic& diagnostic, const SourceSet& sources, const FilePanes& panes) {
  const auto state = [&](const std::string& message, const Span& span) {
    Statement statement{message};
    if (!span.file) return statement;
    const LineColumn start = sources.locate(span);
    statement.location = fmt::format("{}:{}:{}", sources[span.file].name, start.line, start.column);
    if (panes.contains(span.file)) statement.place = {panes.at(span.file), {span.begin, span.end}};
    return statement;
  };
  Problem problem{.cause = state(diagnostic.message, diagnostic.span), .hint = diagnostic.hint};
  if (!problem.hint.empty()) problem.hint.insert(0, "hint: ");
  for (const Note& note : diagnostic.notes) {
    Statement& statement = problem.notes.emplace_back(state(note.message, note.span));
    if (note.span.file) statement.message.insert(0, statement.location + ": ");
  }
  return problem;
}

}  // namespace kumiko::ui
