// Runs the files in passes/. Each is LIR that `kumiko opt` can read up to its `# expect:` line,
// after which stands the LIR wanted, or `unchanged`. Comment lines give the rest:
//
//   # passes: the passes to run
//   # remarks: the codes of the remarks wanted, in order
//   # input: JSON on which the results must stay the same

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "core/driver/lir_program.hpp"
#include "core/lir/printer.hpp"
#include "core/passes/passes.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

std::string setting(const std::string& text, const std::string& name) {
  const std::size_t at = text.find("# " + name + ":");
  REQUIRE_MESSAGE(at != std::string::npos, name);
  const std::size_t begin = at + name.size() + 3;
  return text.substr(begin, text.find('\n', begin) - begin);
}

std::vector<std::string> words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Says whether the passes changed anything.
bool check_file(const std::string& text) {
  const std::size_t split = text.find("# expect:");
  driver::LirProgram program = driver::read_lir({"test.lir", text.substr(0, split)});
  REQUIRE(errors(program.diagnostics, program.sources) == std::string());
  const SourceFile input{"input.json", setting(text, "input")};
  const std::string before = lir::print(program.module).text();
  const driver::Results results = driver::interpret(program, input).results;
  CHECK_MESSAGE(results.ok(), outcome(results));

  std::string codes;
  for (const Diagnostic& remark : driver::run_passes(program, words(setting(text, "passes"))))
    codes += " " + remark.code;
  CHECK(codes == setting(text, "remarks"));
  const bool changes = setting(text, "expect") != " unchanged";
  CHECK(lir::print(program.module).text() ==
        (changes ? text.substr(text.find('\n', split) + 1) : before));
  CHECK(outcome(driver::interpret(program, input).results) == outcome(results));
  return changes;
}

}  // namespace

TEST_CASE("each pass has files in which it is applied and refused, and they hold") {
  std::set<std::pair<std::string, bool>> covered;
  for (const auto& entry :
       std::filesystem::directory_iterator(KUMIKO_SOURCE_DIR "/tests/core/passes")) {
    INFO(entry.path().filename().string());
    std::ostringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    covered.emplace(words(setting(text.str(), "passes")).back(), check_file(text.str()));
  }
  for (const passes::Pass& pass : passes::kPasses)
    for (const bool applied : {true, false})
      CHECK_MESSAGE(covered.contains({std::string(pass.name), applied}), std::string(pass.name));
}

}  // namespace kumiko::testing
