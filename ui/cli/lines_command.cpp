// `kumiko run --lines`: one schema, and a document on each line of the input.

#include <fmt/format.h>

#include <utility>

#include "core/base/limits.hpp"
#include "core/driver/evaluation.hpp"
#include "ui/cli/arguments.hpp"
#include "ui/cli/commands.hpp"
#include "ui/cli/input_files.hpp"
#include "ui/files/files.hpp"
#include "ui/files/line_reader.hpp"

namespace kumiko::cli {
namespace {

/// The results know only one line, so empty lines are put before it to make its place right.
void report_line(const driver::Compilation& compilation, const driver::Results& results,
                 std::size_t number, Console& console) {
  const SourceFile& line = results.sources[results.input_file];
  SourceSet sources = compilation.sources();
  sources.add({line.name, std::string(number - 1, '\n') + line.text});
  const auto move_down = [&](Span& span) {
    if (span.file != results.input_file) return;
    span.begin += static_cast<std::uint32_t>(number - 1);
    span.end += static_cast<std::uint32_t>(number - 1);
  };
  Diagnostics diagnostics = results.diagnostics;
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.message.insert(0, fmt::format("line {} of the input: ", number));
    move_down(diagnostic.span);
    for (Note& note : diagnostic.notes) move_down(note.span);
  }
  console.report(diagnostics, sources);
}

}  // namespace

Status run_lines_command(const Options& options, Console& console) {
  check_standard_input(options);
  const auto compilation = compile_schema(read_file(options.file), options);
  if (!compilation->ok()) return console.report(compilation->diagnostics(), compilation->sources());
  const std::vector<std::string> only = chosen_declarations(options, *compilation);

  LineReader reader(options.input);
  driver::Evaluation evaluation(compilation, {}, only, engine_options(options));
  std::size_t number = 0;
  std::size_t bad_lines = 0;
  std::string unprinted;
  while (std::optional<std::string> line = reader.next()) {
    ++number;
    if (line->find_first_not_of(" \t\r") != std::string::npos) {
      evaluation.restart({reader.name(), std::move(*line)});
      evaluation.advance(Budget::unlimited());
      const driver::Results& results = evaluation.results();
      if (!results.ok()) {
        Console::print(std::exchange(unprinted, ""));
        if (++bad_lines <= limits::kErrorsReported)
          report_line(*compilation, results, number, console);
        if (!options.keep_going) return Status::UserFault;
      }
      (unprinted += results.ok() ? results.json() : "null") += '\n';
    }
    // The other end of a pipe may be waiting for these answers before it writes more.
    if (!reader.has_line_ready() || unprinted.size() > Console::kMostUnprinted)
      Console::print(std::exchange(unprinted, ""));
  }
  if (bad_lines > limits::kErrorsReported)
    console.report_error("limit",
                         fmt::format("{} more lines are bad", bad_lines - limits::kErrorsReported));
  return bad_lines == 0 ? Status::Success : Status::UserFault;
}

}  // namespace kumiko::cli
