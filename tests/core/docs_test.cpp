// The manual is checked against the compiler.

#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "core/driver/lir_program.hpp"
#include "core/kernels/function.hpp"
#include "core/lir/printer.hpp"
#include "core/passes/passes.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

std::string page(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(KUMIKO_SOURCE_DIR "/docs/" + name).rdbuf();
  return text.str();
}

/// The contents of the next fenced block, which is then cut off `text`.
std::string take_block(std::string& text) {
  const std::size_t begin = text.find('\n', text.find("```")) + 1;
  const std::size_t end = text.find("\n```", begin);
  std::string block = text.substr(begin, end - begin);
  text.erase(0, end + 4);
  return block;
}

}  // namespace

TEST_CASE("the manual's example gives the results shown") {
  std::string text = page("language.md");
  const std::string example = take_block(text);
  const std::string input = take_block(text);
  CHECK(run(example, input) == take_block(text));
}

TEST_CASE("each pass does what its before and after show") {
  for (const passes::Pass& pass : passes::kPasses) {
    const std::string name(pass.name);
    INFO(name);
    std::string text = page("passes.md");
    const std::size_t section = text.find("### `" + name + "`");
    REQUIRE(section != std::string::npos);
    text.erase(0, section);
    std::istringstream lines(take_block(text));
    std::string before = "(LIR\n";
    std::string after = before;
    for (std::string line; std::getline(lines, line);) {
      if (line[0] != '+') before += " " + line.substr(1) + "\n";
      if (line[0] != '-') after += " " + line.substr(1) + "\n";
    }
    CHECK(before != after);
    driver::LirProgram program = driver::read_lir({"passes.md", before + ")\n"});
    REQUIRE(program.diagnostics.empty());
    driver::run_passes(program, {name});
    CHECK(lir::print(program.module).text() == after + ")\n");
  }
}

TEST_CASE("the manual has each row of the function table") {
  const std::string text = page("language.md");
  for (const FunctionInfo& function : functions()) {
    if (function.names.empty()) continue;
    std::string row = "| `";
    for (const char c : function.names)
      row += c == ' ' ? "` `" : c == '|' ? "\\|" : std::string(1, c);
    row += "` | " + std::string(function.takes) + " | " + std::string(function.summary) + " |\n";
    CHECK_MESSAGE(occurrences(text, row) == 1, row);
  }
}

}  // namespace kumiko::testing
