// Generated JavaScript and Ruby against the evaluator, on random schemas, with good and with
// damaged inputs. KUMIKO_SCHEMAS and KUMIKO_SEED choose a longer run.

#include <doctest/doctest.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <random>
#include <regex>
#include <sstream>
#include <utility>

#include "core/base/quote.hpp"
#include "core/driver/evaluation.hpp"
#include "core/emit/emit.hpp"
#include "tests/fuzz/trial.hpp"
#include "ui/files/files.hpp"

namespace kumiko::testing {
namespace {

/// Starting Node and Ruby takes as long as many jobs.
constexpr std::uint32_t kBatch = 250;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

/// Steers clear of what docs/export.md says may differ. Every other trial keeps its random passes.
Trial portable_trial(std::uint32_t seed) {
  Trial trial(seed);
  for (const char* call : {"fn(:exp,", "fn(:log,", "fn(:sin,", "fn(:cos,", "fn(:tanh,"})
    replace_all(trial.generated.schema, call, "fn(:sqrt,");
  replace_all(trial.generated.json, "\"a\":2.0", "\"a\":2.5");
  replace_all(trial.generated.json, "999999999.999999999", "\"999999999.999999999\"");
  if (seed % 2 == 0) return trial;
  trial.order.clear();
  for (const driver::Stage& stage : driver::stages())
    if (!stage.pass.empty()) trial.order.push_back({passes::find_pass(stage.pass)});
  return trial;
}

/// Copies of a document, each with one key misspelt or one scalar replaced. Most are refused.
std::vector<std::string> damaged_copies(const std::string& json) {
  constexpr std::size_t kCopies = 4;
  constexpr auto kStrangers =
      std::to_array({"null", R"("10")", R"("two")", "false", "2.5", "-1000", "[]", "{}"});
  static const std::regex token(R"("([^"\\]|\\.)*" *:?|-?\d[\d.eE+-]*|true|false|null|\[\])");
  const std::vector<std::smatch> tokens(std::sregex_iterator(json.begin(), json.end(), token), {});
  std::minstd_rand random(static_cast<std::uint32_t>(json.size()));
  std::vector<std::string> copies;
  while (!tokens.empty() && copies.size() < kCopies) {
    const std::smatch& chosen = tokens[random() % tokens.size()];
    const std::string text = chosen.str();
    std::string& copy = copies.emplace_back(json);
    copy.replace(
        static_cast<std::size_t>(chosen.position()), text.size(),
        text.ends_with(':') ? "\"old_" + text.substr(1) : kStrangers[random() % kStrangers.size()]);
  }
  return copies;
}

/// The results, or how the message of generated code has to start.
std::string wanted_from(const driver::Results& results) {
  if (results.ok()) return results.json();
  const std::string& message = results.diagnostics.front().message;
  // Of several run errors, each evaluator may report another.
  if (message.starts_with("in `")) return "in `";
  return message.substr(0, message.find("` ") + 1);
}

/// What run_emitted.mjs takes. Nothing if the schema is refused, or the input is no JSON.
std::optional<std::string> job_for(const Case& tried, const PassOrder& order) {
  const auto compilation = compile(tried.schema, trial_modules());
  if (!compilation->ok()) return std::nullopt;
  const auto add = [](std::string& list, std::string_view text) {
    list += (list.empty() ? "" : ",") + json_quoted(text);
  };
  std::vector<std::string> documents = damaged_copies(tried.json);
  documents.insert(documents.begin(), tried.json);
  std::string inputs;
  std::string wanted;
  for (const std::string& document : documents) {
    driver::Evaluation evaluation(compilation, {"input.json", document});
    evaluation.advance(Budget::unlimited());
    const std::string outcome = wanted_from(evaluation.results());
    if (!outcome.starts_with('{') && !outcome.starts_with('`') && outcome != "in `")
      return std::nullopt;
    add(inputs, document);
    add(wanted, outcome);
  }

  const driver::LirProgram program = after_passes(*compilation, order);
  const auto code = [&](std::string_view target) {
    return json_quoted(
        emit::generate(*emit::find_target(target), *compilation, program.module).listing.text());
  };
  std::string names;
  for (const std::string& name : program.outputs) add(names, name);
  return R"({"javascript":)" + code("js") + R"(,"ruby":)" + code("ruby") + R"(,"names":[)" + names +
         R"(],"inputs":[)" + inputs + R"(],"wanted":[)" + wanted + "]}";
}

std::vector<std::string> verdicts_on(const std::vector<std::string>& jobs) {
  const std::string file =
      std::filesystem::temp_directory_path() / ("kumiko-jobs-" + std::to_string(getpid()));
  std::string list;
  for (const std::string& job : jobs) list += (list.empty() ? "" : ",") + job;
  write_file(file, "[" + list + "]");
  const std::string command =
      "node '" KUMIKO_SOURCE_DIR "/tests/fuzz/run_emitted.mjs' '" + file + "' >'" + file + ".out'";
  const int status =
      std::system(command.c_str());  // NOLINT(bugprone-command-processor): all of it is ours.
  std::istringstream lines(read_bytes(file + ".out"));
  std::filesystem::remove(file);
  std::filesystem::remove(file + ".out");
  std::vector<std::string> verdicts;
  for (std::string line; std::getline(lines, line);) verdicts.push_back(line);
  REQUIRE(status == 0);
  REQUIRE(verdicts.size() == jobs.size());
  return verdicts;
}

bool is_fault(const std::string& verdict) {
  return verdict != "agreed" && verdict != "beyond JavaScript";
}

std::string shrunken_report(Trial trial) {
  std::string verdict;
  trial.generated = shrink(trial.generated, [&](const Case& smaller) {
    const std::optional<std::string> job = job_for(smaller, trial.order);
    const std::string found = job ? verdicts_on({*job})[0] : "agreed";
    if (is_fault(found)) verdict = found;
    return is_fault(found);
  });
  return verdict + "\n" + describe(trial);
}

}  // namespace

TEST_CASE("generated JavaScript and Ruby agree with the evaluator on random schemas") {
  const std::uint32_t first = setting("KUMIKO_SEED", 1);
  const std::uint32_t count = setting("KUMIKO_SCHEMAS", 2 * kBatch);
  std::uint32_t agreed = 0;
  bool has_reported = false;
  for (std::uint32_t start = first; start < first + count; start += kBatch) {
    std::vector<std::string> jobs;
    for (std::uint32_t seed = start; seed < std::min(start + kBatch, first + count); ++seed) {
      const Trial trial = portable_trial(seed);
      jobs.push_back(job_for(trial.generated, trial.order).value());
    }
    std::uint32_t seed = start;
    for (const std::string& verdict : verdicts_on(jobs)) {
      if (verdict == "agreed") ++agreed;
      if (is_fault(verdict)) {
        // Each try starts Node and Ruby, so only the first fault is shrunk.
        const bool shrinks = !std::exchange(has_reported, true) && setting("KUMIKO_SHRINK", 1) != 0;
        const Trial trial = portable_trial(seed);
        FAIL_CHECK("seed ", seed, ": ", verdict, "\n",
                   shrinks ? shrunken_report(trial) : describe(trial));
      }
      ++seed;
    }
  }
  MESSAGE(count, " schemas, of which ", agreed, " agreed in both languages");
  // The rest hold numbers that JavaScript refuses, so they test Ruby alone.
  CHECK(agreed > count * 4 / 5);
}

TEST_CASE("the comparison notices code that gives another value, or does not fail") {
  const Case tried{schema("integer :n", "value :r, 7 % input.n"), R"({"n": 4})"};
  std::vector<std::string> jobs(4, job_for(tried, {}).value());
  replace_all(jobs[1], R"({\"r\":3})", R"({\"r\":4})");
  replace_all(jobs[2], R"({\"r\":3})", "in `");
  replace_all(jobs[3], R"({\"r\":3})", "`n`");
  const std::vector<std::string> verdicts = verdicts_on(jobs);
  CHECK(verdicts[0] == "agreed");
  CHECK(is_fault(verdicts[1]));
  CHECK(is_fault(verdicts[2]));
  CHECK(is_fault(verdicts[3]));
}

}  // namespace kumiko::testing
