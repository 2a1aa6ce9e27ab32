// The two evaluators check each other on random schemas. For a longer run, set KUMIKO_SCHEMAS to a
// count, and KUMIKO_SEED to the first seed.

#include <doctest/doctest.h>

#include "core/driver/lir_program.hpp"
#include "core/lir/printer.hpp"
#include "core/passes/passes.hpp"
#include "tests/core/schema_generator.hpp"

namespace kumiko::testing {
namespace {

/// Runs random passes, and then runs the printed text without its schema.
std::string run_text_after_random_passes(const std::string& text, const std::string& json,
                                         SchemaGenerator& generator) {
  const auto compilation = compile(text, SchemaGenerator::modules());
  driver::LirProgram program =
      driver::lir_program(*compilation, *driver::find_stage("lir_00_unoptimized"));
  std::vector<std::string> order;
  for (std::size_t i = generator.below(12); i > 0; --i)
    order.emplace_back(passes::kPasses[generator.below(passes::kPasses.size())].name);
  driver::run_passes(program, order);
  const driver::LirProgram parsed =
      driver::read_lir({"stage.lir", lir::print(program.module).text()});
  if (!parsed.diagnostics.empty()) return errors(parsed.diagnostics, parsed.sources);
  return outcome(driver::interpret(parsed, {"input.json", json}, program.outputs).results);
}

}  // namespace

TEST_CASE("the columnar evaluator, every stage and any order of passes agree on random schemas") {
  const std::uint32_t first = setting("KUMIKO_SEED", 1);
  const std::uint32_t count = setting("KUMIKO_SCHEMAS", 300);
  std::uint32_t with_values = 0;
  for (std::uint32_t seed = first; seed < first + count; ++seed) {
    SchemaGenerator generator(seed);
    const std::string text = generator.make_schema();
    const std::string json = generator.make_input();
    INFO("seed ", seed, "\n", text, json);
    std::string result;
    CHECK_NOTHROW(result = run(text, json, SchemaGenerator::modules()));
    const bool agreed = result.starts_with('{') || result.starts_with("error: in `");
    CHECK_MESSAGE(agreed, result);
    if (!agreed) continue;
    CHECK(values_or_failure(run_text_after_random_passes(text, json, generator)) ==
          values_or_failure(result));
    if (result.starts_with('{')) ++with_values;
  }
  // Agreeing to fail proves little, so most runs must end with values.
  CHECK(with_values > count / 2);
}

}  // namespace kumiko::testing
