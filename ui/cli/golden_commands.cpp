// A golden case is a folder with schema.kumi, input.json, expected.json, and the stages' dumps in
// expected/. A case without input.json has only dumps.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/driver/evaluation.hpp"
#include "core/driver/lir_program.hpp"
#include "ui/cli/commands.hpp"
#include "ui/cli/json_difference.hpp"
#include "ui/files/files.hpp"

namespace kumiko::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> find_cases(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / "schema.kumi", error)) return {folder};
  std::vector<fs::path> cases;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
    if (fs::exists(entry.path() / "schema.kumi", error)) cases.push_back(entry.path());
  if (cases.empty())
    throw FileError("there is no schema.kumi in " + folder.string() + " or in its folders");
  std::ranges::sort(cases);
  return cases;
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

class GoldenCase {
 public:
  GoldenCase(fs::path folder, const Options& options, Console& console)
      : folder_(std::move(folder)),
        console_(console),
        compilation_(driver::compile(read_file(path("schema.kumi")),
                                     module_loader(path("schema.kumi"), options.import_path))) {}

  bool verify() {
    if (!compiles()) return false;
    // Later stages follow from earlier ones, so the first dump that differs is the one to show.
    bool dumps_match = true;
    for (std::size_t stage = 0; dumps_match && stage < driver::stages().size(); ++stage)
      if (has_dump(stage)) dumps_match = verify_dump(stage);
    return (!has_values() || verify_values()) && dumps_match;
  }

  bool update() {
    if (!compiles()) return false;
    if (has_values() && !update_values()) return false;
    for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
      const std::string file = dump_path(stage);
      const std::string_view dump = compilation_->dump(stage);
      if (has_dump(stage) && (!exists(file) || read_file(file).text != dump))
        write_file(file, dump);
    }
    return true;
  }

 private:
  static bool exists(const std::string& file) {
    std::error_code error;
    return fs::exists(file, error);
  }
  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  std::string dump_path(std::size_t stage) const {
    return path(fmt::format("expected/{}.txt", driver::stages()[stage].name));
  }
  bool has_dump(std::size_t stage) const {
    return driver::stages()[stage].is_in_golden_files || exists(dump_path(stage));
  }
  bool has_values() const { return exists(path("input.json")) || exists(path("expected.json")); }

  bool compiles() {
    return console_.report(compilation_->diagnostics(), compilation_->sources()) == Status::Success;
  }

  bool is_recorded(const std::string& file) {
    if (!exists(file))
      console_.report_error("golden", file + " is missing", "`kumiko golden update` records it");
    return exists(file);
  }

  bool mismatch(SourceFile recorded, std::size_t begin, std::size_t end, std::string message) {
    SourceSet sources;
    const Span span{sources.add(std::move(recorded)), static_cast<std::uint32_t>(begin),
                    static_cast<std::uint32_t>(end)};
    console_.report({{.code = "golden", .message = std::move(message), .span = span}}, sources);
    return false;
  }

  bool verify_dump(std::size_t stage) {
    if (!is_recorded(dump_path(stage))) return false;
    const SourceFile recorded = read_file(dump_path(stage));
    std::string_view wanted = recorded.text;
    for (std::string_view actual = compilation_->dump(stage); !actual.empty() || !wanted.empty();) {
      const std::size_t offset = recorded.text.size() - wanted.size();
      const std::string_view wanted_line = take_line(wanted);
      const std::string_view actual_line = take_line(actual);
      if (wanted_line != actual_line)
        return mismatch(recorded, offset, offset + wanted_line.size(),
                        fmt::format("the compiler now prints `{}` here", actual_line));
    }
    return true;
  }

  std::optional<std::string> json_of(const driver::Results& results) {
    console_.report(results.diagnostics, results.sources);
    return results.ok() ? std::optional(results.json()) : std::nullopt;
  }

  std::optional<std::string> evaluate() {
    driver::Evaluation evaluation(compilation_, read_file(path("input.json")));
    evaluation.advance(Budget::unlimited());
    return json_of(evaluation.results());
  }

  /// The columnar evaluator and every LIR stage must give what is recorded.
  bool verify_values() {
    if (!is_recorded(path("expected.json"))) return false;
    const SourceFile recorded = read_file(path("expected.json"));
    const auto matches = [&](const std::optional<std::string>& json, std::string_view who) {
      if (!json) return false;
      const std::optional<std::string> difference = json_difference(recorded.text, *json);
      return !difference || mismatch(recorded, 0, 0, fmt::format("{} (by {})", *difference, who));
    };
    if (!matches(evaluate(), "the columnar evaluator")) return false;
    const SourceFile input = read_file(path("input.json"));
    for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
      if (driver::stages()[stage].kind != driver::StageKind::Lir) continue;
      const driver::Interpretation run =
          driver::interpret(driver::lir_program(*compilation_, stage), input);
      if (!matches(json_of(run.results), driver::stages()[stage].name)) return false;
    }
    return true;
  }

  /// Recorded values may have been worked out elsewhere, so they are replaced only if they differ,
  /// and never in silence.
  bool update_values() {
    const std::optional<std::string> json = evaluate();
    if (!json) return false;
    const std::string file = path("expected.json");
    if (exists(file)) {
      const std::optional<std::string> difference = json_difference(read_file(file).text, *json);
      if (!difference) return true;
      console_.say(fmt::format("{}: replacing the results: {}", file, *difference));
    }
    write_file(file, *json + "\n");
    return true;
  }

  fs::path folder_;
  Console& console_;
  std::shared_ptr<const driver::Compilation> compilation_;
};

Status for_each_case(bool (GoldenCase::*action)(), std::string_view verb, const Options& options,
                     Console& console) {
  const std::vector<fs::path> cases = find_cases(options.file);
  std::size_t failed = 0;
  for (const fs::path& folder : cases) {
    try {
      GoldenCase golden(folder, options, console);
      if (!(golden.*action)()) ++failed;
    } catch (const FileError& error) {
      console.report_error("file", error.what());
      ++failed;
    }
  }
  const std::string summary =
      fmt::format("golden: {} {}, {} failed", cases.size() - failed, verb, failed);
  if (failed > 0) {
    console.say(summary);
    return Status::UserFault;
  }
  Console::print(summary + "\n");
  return Status::Success;
}

}  // namespace

Status verify_golden_command(const Options& options, Console& console) {
  return for_each_case(&GoldenCase::verify, "passed", options, console);
}

Status update_golden_command(const Options& options, Console& console) {
  return for_each_case(&GoldenCase::update, "recorded", options, console);
}

}  // namespace kumiko::cli
