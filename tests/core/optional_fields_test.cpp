// Null and missing keys are refused, unless the field says what they mean.

#include <doctest/doctest.h>

#include "core/driver/evaluation.hpp"
#include "core/driver/lir_program.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

/// The field `x`, whole, by the schema and also by its printed LIR alone.
std::string read_x(const std::string& field, const std::string& json) {
  const std::string text = schema(field, "value :x, input.x");
  std::string result = run(text, json);
  if (!result.starts_with('{')) return result;
  const driver::LirProgram program = driver::read_lir({"x.lir", dump(text, "final")});
  REQUIRE(program.diagnostics.empty());
  CHECK(outcome(driver::interpret(program, {"input.json", json}).results) == result);
  return result.substr(5, result.size() - 6);
}

}  // namespace

TEST_CASE("null is a data error that names the two options") {
  driver::Evaluation evaluation(
      compile(schema("array :xs do decimal :x end", "value :r, fn(:min, input.xs.x)")),
      {"input.json", R"({"xs": [1, null]})"});
  evaluation.advance(Budget::unlimited());
  CHECK(errors(evaluation.results().diagnostics, evaluation.results().sources) ==
        "input.json:1:12: `xs[1]` must be a decimal, but is null [give it a value, or declare it "
        "as `decimal "
        ":x, optional: true` or `decimal :x, default: ...`]");
  for (const std::string field : {"integer :x", "float :x", "string :x", "boolean :x", "hash :x",
                                  "array :x do any :e end", "float :x, optional: false"})
    CHECK(read_x(field, R"({"x": null})").ends_with(", but is null"));
  CHECK(read_x("any :x", R"({"x": null})") == "null");
  CHECK(read_x("any :x", "{}") == "error: `x` is missing from the input");
}

TEST_CASE("a default is read as if the data held it") {
  for (const std::string gap : {"{}", R"({"x": null})"}) {
    CHECK(read_x("float :x, default: 2", gap) == "2.0");
    CHECK(read_x("integer :x, default: 2.0, optional: true", gap) == "2");
    CHECK(read_x("decimal :x, default: -0.123_456789012345678901", gap) ==
          R"("-0.123456789012345678901")");
    CHECK(read_x("decimal :x, default: '4.90'", gap) == R"("4.9")");
    CHECK(read_x("string :x, default: :small", gap) == R"("small")");
    CHECK(read_x("any :x, default: false", gap) == "false");
  }
  CHECK(read_x("boolean :x, default: true", R"({"x": false})") == "false");
}

TEST_CASE("a default must suit its field") {
  const auto refusal = [](const std::string& field) { return errors(schema(field, "")); };
  CHECK(refusal("integer :x, default: 0.5") ==
        doctest::Contains("`x` is an integer, but its default is the number 0.5"));
  CHECK(refusal("decimal :x, default: Float::INFINITY") == doctest::Contains("its default is"));
  CHECK(refusal("decimal :x, default: '1,5'") == doctest::Contains("its default is"));
  CHECK(refusal("string :x, default: 'c', domain: %w[a b]") ==
        doctest::Contains("outside its domain"));
  CHECK(refusal("hash :x, default: 1") == doctest::Contains("cannot have a default"));
  CHECK(refusal("float :x, default: nil") == doctest::Contains("write `optional: true`"));
}

TEST_CASE("an absent hash reads as its fields do, but one that is there needs its keys") {
  const std::string order =
      "hash :x, optional: true do string :to; integer :n, default: 1; hash :more\n"
      "array :tags do string :t end; hash :gift do boolean :wrap, default: false end end";
  const std::string filled = R"({"to":null,"n":1,"more":{},"tags":[],"gift":{"wrap":false}})";
  CHECK(read_x(order, "{}") == filled);
  CHECK(read_x(order, R"({"x": null})") == filled);
  CHECK(read_x(order, R"({"x": {}})") == "error: `x.to` is missing from the input");
  CHECK(read_x("array :x do array :r, optional: true do integer :v, default: 0 end end",
               R"({"x": [null, [1, null]]})") == "[[],[1,0]]");
}

TEST_CASE("a key in another letter case is not taken for a missing one") {
  CHECK(read_x("hash :x do integer :qty, default: 1 end", R"({"x": {"Qty": 5}})") ==
        "error: `x.qty` is missing from the input, which has \"Qty\" instead");
  CHECK(read_x("hash :x do integer :qty, default: 1 end", R"({"x": {"Qty": 5, "qty": 2}})") ==
        R"({"Qty":5,"qty":2})");
}

TEST_CASE("gaps are filled in among many elements that look alike") {
  const std::string text =
      schema("array :xs do hash :x do integer :a; integer :b, default: 7 end end",
             "value :r, fn(:sum, input.xs.x.a * input.xs.x.b)");
  const std::string both = repeat(R"({"a": 1, "b": 2}, )", 300);
  const std::string one = repeat(R"({"a": 1}, )", 300);
  CHECK(run(text, "{\"xs\": [" + one + both + one + R"({"a": 1, "b": null}]})") == R"({"r":4807})");
}

TEST_CASE("a run error names the function as it was written, and the path of the null") {
  const std::string inputs =
      "array :xs do hash :x do hash :h, optional: true do float :v, optional: true end end end";
  const auto failure = [&](const std::string& expression, const std::string& element) {
    return run(schema(inputs, "let :v, input.xs.x.h.v; value :r, " + expression),
               R"({"xs": [{"h": {"v": 1}}, )" + element + "]}");
  };
  for (const std::string gap : {"{}", R"({"h": null})", R"({"h": {}})", R"({"h": {"v": null}})"}) {
    CHECK(failure("fn(:avg, v)", gap) ==
          "error: in `r`: `avg` cannot use null, which the input has at xs[1].h.v");
    CHECK(failure("to_float(fn(:fetch, input.xs.x.h, 'v'))", gap) ==
          "error: in `r`: `to_float` cannot use null, which the input has at xs[1].h.v");
  }
}

}  // namespace kumiko::testing
