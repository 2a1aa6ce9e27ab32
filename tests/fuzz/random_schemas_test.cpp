// The two evaluators check each other on random schemas. For a longer run, set KUMIKO_SCHEMAS to a
// count, and KUMIKO_SEED to the first seed.

#include <doctest/doctest.h>

#include <set>

#include "core/driver/lir_program.hpp"
#include "core/kernels/function.hpp"
#include "core/lir/printer.hpp"
#include "core/passes/passes.hpp"
#include "core/syntax/lexer.hpp"
#include "tests/core/schema_generator.hpp"
#include "tests/fuzz/shrink.hpp"

namespace kumiko::testing {
namespace {

constexpr std::uint32_t kBatch = 400;

const Modules kModules = SchemaGenerator::modules();

/// All that a seed stands for.
struct Trial {
  explicit Trial(std::uint32_t seed) {
    SchemaGenerator generator(seed);
    generated.schema = generator.make_schema();
    generated.json = generator.make_input();
    for (std::size_t i = generator.below(12); i > 0; --i)
      order.emplace_back(passes::kPasses[generator.below(passes::kPasses.size())].name);
  }

  Case generated;
  std::vector<std::string> order;
};

driver::LirProgram after_passes(const Case& tried, const std::vector<std::string>& order) {
  driver::LirProgram program = driver::lir_program(*compile(tried.schema, kModules),
                                                   *driver::find_stage("lir_00_unoptimized"));
  driver::run_passes(program, order);
  return program;
}

/// Runs the printed text, without its schema.
std::string outcome_of_text(const driver::LirProgram& program, const std::string& json) {
  const driver::LirProgram parsed =
      driver::read_lir({"stage.lir", lir::print(program.module).text()});
  if (!parsed.diagnostics.empty()) return errors(parsed.diagnostics, parsed.sources);
  return outcome(driver::interpret(parsed, {"input.json", json}, program.outputs).results);
}

bool has_run(const std::string& outcome) {
  return outcome.starts_with('{') || outcome.starts_with("error: in `");
}

/// What all the engines give, unless that differs.
std::string agreed_outcome(const Case& tried, const std::vector<std::string>& order) {
  try {
    std::string expected = run(tried.schema, tried.json, kModules);
    // Without outputs to choose, LIR text would give every declaration.
    if (!has_run(expected) || expected == "{}") return expected;
    const std::string found = outcome_of_text(after_passes(tried, order), tried.json);
    if (values_or_failure(found) == values_or_failure(expected)) return expected;
    return "DISAGREEMENT after random passes: " + found + " against " + expected;
  } catch (const std::exception& fault) {
    return std::string("DISAGREEMENT, an internal fault: ") + fault.what();
  }
}

std::string shrunken_report(const Trial& trial) {
  const Case small = shrink(trial.generated, [&](const Case& smaller) {
    return agreed_outcome(smaller, trial.order).starts_with("DISAGREEMENT");
  });
  std::string report = agreed_outcome(small, trial.order) + "\n" + small.schema + small.json;
  report += "\nrandom passes:";
  for (const std::string& pass : trial.order) report += " " + pass;
  return report;
}

}  // namespace

TEST_CASE("the columnar evaluator, every stage and any order of passes agree on random schemas") {
  const std::uint32_t first = setting("KUMIKO_SEED", 1);
  const std::uint32_t count = setting("KUMIKO_SCHEMAS", kBatch);
  std::uint32_t with_values = 0;
  for (std::uint32_t seed = first; seed < first + count; ++seed) {
    const Trial trial(seed);
    const std::string result = agreed_outcome(trial.generated, trial.order);
    if (!has_run(result)) FAIL_CHECK("seed ", seed, ": ", shrunken_report(trial));
    if (result.starts_with('{')) ++with_values;
  }
  MESSAGE(count, " schemas, of which ", with_values, " gave values");
  // Agreeing to fail proves little, so most runs must end with values.
  CHECK(with_values > count / 2);
}

TEST_CASE("the random schemas use every function by every name, and every construct") {
  std::set<std::string, std::less<>> seen;
  for (std::uint32_t seed = 1; seed <= 3 * kBatch; ++seed) {
    const std::string text = SchemaGenerator(seed).make_schema();
    for (const syntax::Token& token : syntax::tokenize(text))
      seen.insert(text.substr(token.begin, token.end - token.begin));
  }
  for (const std::string_view name : function_names())
    CHECK_MESSAGE(seen.contains(":" + std::string(name)), name);
  for (const char* token : {"value", "let", "trait", "on", "base", "import", "policy:", ":clamp",
                            "axis_offset:", "=>", "INFINITY", "**", "%", "&", "|", "!="})
    CHECK_MESSAGE(seen.contains(token), std::string(token));
}

TEST_CASE("shrinking keeps only what a failure needs") {
  const Case large{
      schema("float :f; array :xs do hash :x do integer :n; string :s end end",
             "let :a, input.f * 2\n"
             "value :b do on a > 0, fn(:abs, fn(:sum, 7 % input.xs.x.n) + 1); base 0 end\n"
             "value :c, [a, input.xs.x.s]"),
      R"({"f": 1, "xs": [{"n": 2, "s": "a"}, {"n": 0, "s": "b"}, {"n": 3, "s": "c"}]})"};
  const Case small = shrink(large, [](const Case& smaller) {
    return run(smaller.schema, smaller.json).ends_with("modulo by zero");
  });
  CHECK(small.schema ==
        schema("array :xs do hash :x do integer :n; end end", "value :b , 7 % input.xs.x.n"));
  CHECK(small.json == R"({ "xs": [ {"n": 0}]})");
}

}  // namespace kumiko::testing
