// What only long arrays reach in the columnar evaluator: the edges of blocks and chunks, each set
// of SIMD loops, pausing, and the limits.

#include <doctest/doctest.h>

#include "core/driver/evaluation.hpp"
#include "core/driver/output_plan.hpp"
#include "tests/core/schema_generator.hpp"
#include "tests/core/sliced_run.hpp"

namespace kumiko::testing {
namespace {

std::string evaluated(const std::string& text, const std::string& json) {
  driver::Evaluation evaluation(compile(text), {"input.json", json});
  evaluation.advance(Budget::unlimited());
  return outcome(evaluation.results());
}

}  // namespace

TEST_CASE("every set of SIMD loops agrees with the interpreter on long random inputs") {
  constexpr double kMostPositions = 30'000;
  const std::uint32_t first = setting("KUMIKO_SEED", 1);
  const std::uint32_t count = setting("KUMIKO_SCHEMAS", 200);
  std::uint32_t with_values = 0;
  for (std::uint32_t seed = first; seed < first + count; ++seed) {
    SchemaGenerator generator(seed);
    const std::string text = generator.make_schema();
    const std::string json = generator.make_input(std::array{14, 30, 70, 1022}[seed % 4]);
    const auto compilation = compile(text, SchemaGenerator::modules());
    INFO("seed ", seed, "\n", text);
    std::string expected;
    for (const engine::SimdLoops& simd : engine::supported_back_ends()) {
      const auto slice = static_cast<std::int64_t>(1 + generator.below(2000));
      const SlicedRun run = run_sliced(*compilation, json, simd, slice, kMostPositions);
      if (run.positions > kMostPositions) break;
      if (expected.empty()) expected = interpreted(*compilation, json);
      CHECK_MESSAGE((run.outcome == expected), std::string(simd.name));
    }
    if (expected.starts_with('{')) ++with_values;
  }
  CHECK(with_values > count / 3);
}

TEST_CASE("every pair of operations agrees with the interpreter, fused or not") {
  const std::vector<std::string> arithmetic{"(A + B)", "(A - B)", "(B - A)",      "(B * A)",
                                            "(A / B)", "(B / A)", "fn(:sqrt, A)", "fn(:abs, A)"};
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& inner : arithmetic) {
    for (const std::string& outer : arithmetic) pairs.emplace_back(inner, outer);
    pairs.emplace_back(inner, "fn(:sum, A)");
  }
  for (const char* inner : {"(A < B)", "(A <= B)", "(A > B)", "(A >= B)", "(A == B)",
                            "((A > 0) & (B > 2))", "((A > 3) | (B > 3))"})
    for (const char* outer : {"select(A, B, 9)", "((B > 1) & A)", "(A | (B > 4))"})
      pairs.emplace_back(inner, outer);
  const auto filled = [](std::string text, const std::string& a, const std::string& b) {
    text.replace(text.find('A'), 1, a);
    return text.find('B') == std::string::npos ? text : text.replace(text.find('B'), 1, b);
  };

  for (const std::string type : {"integer", "float"}) {
    for (const auto& [inner, outer] : pairs) {
      const std::string value = filled(outer, filled(inner, "x", "cross(x)"), "roll(x, 1)");
      INFO(type, " ", value);
      const auto compilation = compile(
          schema("array :xs do " + type + " :x end", "let :x, input.xs.x\nvalue :r, " + value));
      for (const char* odd : {"7", "null", "4611686018427387904"}) {
        const std::string json = array_with(odd, 2, 3, "1,5,-3,2");
        const std::string expected = interpreted(*compilation, json);
        for (const engine::SimdLoops& simd : engine::supported_back_ends())
          CHECK((run_sliced(*compilation, json, simd, 999).outcome == expected));
      }
    }
  }
}

TEST_CASE("one overflow is found in any lane, and junk past the last lane is not taken for one") {
  const auto compilation =
      compile(schema("array :xs do integer :x end", "value :most, fn(:max, input.xs.x + 2)"));
  for (const engine::SimdLoops& simd : engine::supported_back_ends()) {
    for (const int before : {0, 1, 7, 15, 16, 17, 1023, 1024, 1025, 2060}) {
      for (const int after : {0, 1, 16}) {
        INFO(std::string(simd.name), " ", before, " ", after);
        const auto with = [&](std::string_view odd) {
          return run_sliced(*compilation, array_with(odd, before, after, "1"), simd, 999).outcome;
        };
        CHECK(with("9223372036854775805") == R"({"most":9223372036854775807})");
        CHECK(with("9223372036854775806") == "a failure");
      }
    }
  }
}

TEST_CASE("floats are summed first to last, and a product is rounded before it is added") {
  // Each 1 is lost beside 2^53, so any other order would give more.
  const std::string floats = "array :xs do float :x end";
  CHECK(evaluated(schema(floats, "value :s, fn(:sum, input.xs.x) - 9007199254740992"),
                  array_with("9007199254740992", 0, 2000, "1")) == R"({"s":0.0})");
  CHECK(evaluated(schema(floats,
                         "value :s, fn(:max, fn(:sum, cross(input.xs.x) + 0 * "
                         "input.xs.x)) - 9007199254740992"),
                  array_with("9007199254740992", 0, 1100, "1")) == R"({"s":0.0})");
  // Fused, 0.1 * 10 - 1 would be 5.55e-17.
  CHECK(evaluated(schema(floats, "value :s, fn(:max, input.xs.x * 10 - 1)"),
                  array_with("0.1", 0, 100, "0.1")) == R"({"s":0.0})");
}

TEST_CASE("long strings that a fused loop chooses outlive their chunk") {
  CHECK((evaluated(schema("array :xs do integer :x end",
                          "value :r, select(input.xs.x > 1, \"abcdefgh\" * input.xs.x, \"\")"),
                   array_with("2", 0, 1100, "1")) ==
         "{\"r\":[\"abcdefghabcdefgh\"" + repeat(",\"\"", 1100) + "]}"));
}

TEST_CASE("sums over a grid are right in every chunk of rows") {
  CHECK(evaluated(schema("array :xs do float :x end",
                         "let :sums, fn(:sum, cross(input.xs.x) * input.xs.x)\n"
                         "value :r, [fn(:min, sums), fn(:max, sums)]"),
                  array_with("2", 0, 1100, "2")) == R"({"r":[4404.0,4404.0]})");
}

TEST_CASE("reading, evaluating and writing all pause when the budget is spent") {
  const auto compilation =
      compile(schema("array :xs do integer :x end", "value :y, input.xs.x * 2"));
  const std::string json = array_with("1", 0, 49'999, "2");
  const SlicedRun whole = run_sliced(*compilation, json, engine::best_back_end(), 1'000'000'000);
  const SlicedRun sliced = run_sliced(*compilation, json, engine::best_back_end(), 1000);
  CHECK(whole.pauses == 0);
  CHECK(sliced.pauses > 150);
  CHECK((sliced.outcome == "{\"y\":[2" + repeat(",4", 49'999) + "]}"));
  CHECK((whole.outcome == sliced.outcome));
}

TEST_CASE("a grid of pairs under a reduction is never stored") {
  const auto compilation = compile(schema("array :xs do float :x end",
                                          "let :gap, cross(input.xs.x) - input.xs.x\n"
                                          "let :scale, fn(:sum, gap * gap)\n"
                                          "value :pull, fn(:sum, gap / scale)"));
  const engine::Plan plan = driver::plan_outputs(compilation->schema(), {});
  std::size_t grid_pipelines = 0;
  for (const engine::Pipeline& pipeline : plan.pipelines) {
    if (!plan.graph.domains[pipeline.domain].is_grid) continue;
    ++grid_pipelines;
    for (const engine::Step& step : pipeline.steps) CHECK_FALSE(step.is_stored);
  }
  CHECK(grid_pipelines == 2);
}

TEST_CASE("work and results beyond the limits are refused before they start") {
  const std::string json = array_with("1", 0, 99'999, "1");
  const std::string integers = "array :xs do integer :x end";
  CHECK(evaluated(
            schema(integers, "value :n, fn(:sum, fn(:sum, fn(:sum, cross(cross(input.xs.x)))))"),
            json) == doctest::Contains("in `n`: running over 1000000000000000 positions"));
  CHECK(evaluated(schema(integers, "value :pairs, cross(input.xs.x)"), json) ==
        doctest::Contains("`pairs`"));
  CHECK(evaluated(schema(integers, "value :copies, [input.xs.x, input.xs]"), json) ==
        doctest::Contains("with `copies` the results would be larger"));
}

}  // namespace kumiko::testing
