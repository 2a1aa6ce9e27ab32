#include "ui/model/session/problem.hpp"
#include "core/base/utf8.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace kumiko::ui {

namespace {

/// The text around a place, on one line, with an arrow before the place.
std::string surroundings(std::string_view text, std::size_t offset) {
  constexpr std::size_t kContext = 50;
  std::size_t from = offset - std::min(offset, kContext);
  while (from < offset && utf8::is_continuation(text[from])) ++from;
  const std::string near =
      fmt::format("{}{}→{}…", from > 0 ? "…" : "", text.substr(from, offset - from),
                  utf8::start_of(text.substr(offset), kContext));
  std::string line;
  for (const char c : near) {
    const bool is_space = static_cast<unsigned char>(c) <= ' ';
    if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : c == '`' ? '\'' : c;
  }
  return line;
}

}  // namespace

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
  if (diagnostic.span.file && !problem.cause.place) {
    const SourceFile& file = sources[diagnostic.span.file];
    problem.notes.push_back({fmt::format(
        "It reads `{}`. To mend it there, edit `{}` in another program and open it again.",
        surroundings(file.text, std::min<std::size_t>(diagnostic.span.begin, file.text.size())),
        file.name)});
  }
  for (const Note& note : diagnostic.notes) {
    Statement& statement = problem.notes.emplace_back(state(note.message, note.span));
    if (note.span.file) statement.message.insert(0, statement.location + ": ");
  }
  return problem;
}

}  // namespace kumiko::ui
