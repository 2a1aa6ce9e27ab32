#include "tests/core/support.hpp"

#include <cstdlib>
#include <utility>

#include "core/driver/evaluation.hpp"
#include "core/driver/lir_program.hpp"
#include "core/engine/io/snapshot_writer.hpp"
#include "core/lir/printer.hpp"

namespace kumiko::testing {

std::string schema(std::string_view inputs, std::string_view declarations) {
  return "schema do input do " + std::string(inputs) + " end\n" + std::string(declarations) +
         "\nend\n";
}

std::shared_ptr<const driver::Compilation> compile(const std::string& text,
                                                   const Modules& modules) {
  return driver::compile({"schema.kumi", text}, [&](const std::string& path) {
    const auto found = modules.find(path);
    return found == modules.end() ? std::nullopt : std::optional(SourceFile{path, found->second});
  });
}

std::string outcome(const driver::Results& results) {
  return results.ok() ? results.json() : "error: " + results.diagnostics.front().message;
}

std::string outcome(driver::LiveRun& live) {
  // A small budget makes it pause at every place where it can.
  while (!live.advance(Budget(50))) continue;
  if (!live.outcome().ok()) return outcome(live.outcome());
  engine::SnapshotWriter writer(live.snapshot());
  for (Budget budget(50); !writer.advance(budget); budget = Budget(50)) continue;
  return writer.text();
}

std::uint32_t setting(const char* name, std::uint32_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : usual;
}

std::string values_or_failure(const std::string& outcome) {
  return outcome.starts_with("error: ") ? "a failure" : outcome;
}

std::string run(const std::string& text, const std::string& json, const Modules& modules) {
  const auto compilation = compile(text, modules);
  if (!compilation->ok()) return "schema error: " + compilation->diagnostics().front().message;
  driver::Evaluation evaluation(compilation, {"input.json", json});
  evaluation.advance(Budget::unlimited());
  std::string columnar = outcome(evaluation.results());

  driver::LiveRun live(compilation, std::make_shared<SourceFile>(SourceFile{"input.json", json}));
  if (outcome(live) != columnar) return "DISAGREEMENT: " + outcome(live) + " against " + columnar;

  std::string_view last_printed;
  for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
    if (driver::stages()[stage].kind != driver::StageKind::Lir) continue;
    const std::string at = "DISAGREEMENT at " + std::string(driver::stages()[stage].name) + ": ";
    const driver::Results results =
        driver::interpret(driver::lir_program(*compilation, stage), {"input.json", json}).results;
    const bool both_fail = !results.ok() && !evaluation.results().ok();
    if (!both_fail && outcome(results) != columnar)
      return at + outcome(results) + " against " + columnar;

    const std::string& printed = compilation->listing(stage).text();
    if (printed == std::exchange(last_printed, printed)) continue;
    const driver::LirProgram parsed = driver::read_lir({"stage.lir", printed});
    if (!parsed.diagnostics.empty()) return at + errors(parsed.diagnostics, parsed.sources);
    if (lir::print(parsed.module).text() != printed) return at + "it does not print back";
  }
  return columnar;
}

std::string errors(const Diagnostics& diagnostics, const SourceSet& sources) {
  std::string text;
  for (const Diagnostic& error : diagnostics) {
    if (!text.empty()) text += '\n';
    if (error.span.file) {
      const LineColumn place = sources.locate(error.span);
      if (error.span.file.index != 0) text += sources[error.span.file].name + ":";
      text += std::to_string(place.line) + ":" + std::to_string(place.column) + ": ";
    }
    text += error.message;
    if (!error.hint.empty()) text += " [" + error.hint + "]";
  }
  return text;
}

std::string errors(const std::string& text, const Modules& modules) {
  const auto compilation = compile(text, modules);
  return errors(compilation->diagnostics(), compilation->sources());
}

std::string dump(const std::string& text, std::string_view stage, const Modules& modules) {
  return std::string(compile(text, modules)->dump(driver::find_stage(stage).value()));
}

std::string repeat(std::string_view piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += piece;
  return text;
}

std::size_t occurrences(std::string_view text, std::string_view piece) {
  std::size_t count = 0;
  for (std::size_t at = text.find(piece); at != std::string_view::npos;
       at = text.find(piece, at + 1))
    ++count;
  return count;
}

}  // namespace kumiko::testing
