// The pass and the row of docs/adding-a-pass.md, which CMakeLists.txt cuts out of the page.

#include <fstream>

#include "core/driver/lir_program.hpp"
#include "core/inspect/steps.hpp"
#include "core/lir/printer.hpp"
#include "core/passes/runner.hpp"
#include "tests/inspect/specimens.hpp"

namespace kumiko::passes {

void double_to_add(lir::Module& module, Remarks& remarks);

constexpr auto kExampleRows = std::to_array<Pass>({
#include "example_row.inc"
});

}  // namespace kumiko::passes

namespace kumiko::testing {
namespace {

/// The page's diff as a module, without the lines that have this sign.
std::string diff_without(char sign) {
  std::ifstream page(KUMIKO_SOURCE_DIR "/docs/adding-a-pass.md");
  std::string line;
  while (std::getline(page, line) && line != "```diff") continue;
  std::string text = "(LIR\n";
  while (std::getline(page, line) && line != "```")
    if (line[0] != sign) text += " " + line.substr(1) + "\n";
  return text + ")\n";
}

}  // namespace

TEST_CASE("the manual's example pass does what its before and after show") {
  const std::string before = diff_without('+');
  const std::string after = diff_without('-');
  CHECK(before != after);
  driver::LirProgram program = driver::read_lir({"adding-a-pass.md", before});
  REQUIRE(program.diagnostics.empty());
  CHECK(passes::try_pass(passes::kExampleRows[0], program.module).violations.empty());
  CHECK(lir::print(program.module).text() == after);
}

TEST_CASE("the manual's example pass keeps every kind of result") {
  const auto compilation = compile(
      schema("integer :n\nfloat :x\ndecimal :d\nstring :s",
             "value :r, [input.n * 2, input.n * 2.0, input.x * 2, input.d * 2, input.s * 2]"));
  REQUIRE(compilation->ok());
  driver::LirProgram program = driver::lir_program(*compilation, inspect::lowering_stage());
  const passes::Remarks remarks = passes::run_pass(passes::kExampleRows[0], program.module);
  std::string codes;
  for (const passes::Remark& remark : remarks.all())
    codes += std::string(remark.reason.get().code) + " ";
  CHECK(codes == "doubled doubled doubled repeats-text ");
  const SourceFile input{"input.json", R"({"n": 3, "x": -0.0, "d": "0.15", "s": "ab"})"};
  CHECK(outcome(driver::interpret(program, input).results) == R"({"r":[6,6.0,-0.0,"0.3","abab"]})");
}

}  // namespace kumiko::testing
