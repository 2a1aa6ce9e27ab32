// Decimals are exact fractions, and floats that meet them are worked out in decimals.

#include <doctest/doctest.h>

#include <random>

#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

constexpr std::string_view kPricingInputs =
    "decimal :price; float :cut; integer :days; boolean :yes; array :ws do float :w end";
constexpr const char* kPricingData =
    R"({"price": "200", "cut": 0.07, "days": 7, "yes": true, "ws": [0.1, 0.2, 0.4]})";

std::string priced(const std::string& expression, const std::string& lets = "") {
  const Modules modules{
      {"sale.kumi", schema("float :off; decimal :sum",
                           "let :exact, 1 - input.off; value :due, input.sum * exact")}};
  const std::string imports = expression.starts_with("due(") ? "import :due, from: Sale\n" : "";
  const std::string result = run(
      imports + schema(kPricingInputs, lets + "\nvalue :r, " + expression), kPricingData, modules);
  return result.starts_with("{\"r\":") ? result.substr(5, result.size() - 6) : result;
}

/// A float expression, and the same one with every leaf made a decimal by hand.
struct Twins {
  std::string floats;
  std::string decimals;
};

Twins random_twins(std::mt19937& random, int depth) {
  const std::vector<std::string> leaves{"0.1",       "0.7",        "1.1",
                                        "input.cut", "input.ws.w", "fn(:sqrt, 2)"};
  const std::vector<std::string> patterns{"($ + $)",
                                          "($ - $)",
                                          "($ * $)",
                                          "($ / $)",
                                          "($ % $)",
                                          "($ * input.days)",
                                          "(($) ** 3)",
                                          "(($) ** -2)",
                                          "fn(:abs, $)",
                                          "fn(:max, [$, $, 1])",
                                          "fn(:clamp, $, 0, 2)",
                                          "[$, $][input.days - 6]",
                                          "select(input.ws.w * 3 > 0.3, $, $)",
                                          "fn(:sum, $ + shift($ * (input.ws.w + $), 1))",
                                          "fn(:mean, cross(input.ws.w + $))",
                                          "fn(:sum, [$, $])"};
  if (depth == 0) {
    const std::string& leaf = leaves[random() % leaves.size()];
    return {leaf, "to_decimal(" + leaf + ")"};
  }
  Twins twins;
  for (const char c : patterns[random() % patterns.size()]) {
    const Twins part = c == '$' ? random_twins(random, static_cast<int>(random() % depth))
                                : Twins{std::string(1, c), std::string(1, c)};
    twins.floats += part.floats;
    twins.decimals += part.decimals;
  }
  return twins;
}

}  // namespace

TEST_CASE("a quotient of decimals is a fraction, which is rounded only as it is written") {
  CHECK(priced("[input.price / 3 * 3, input.price / 7 + input.price * 6 / 7, input.price / 3 % 1 * "
               "3]") == R"(["200","200","2"])");
  CHECK(
      priced("[input.price / 3, to_string(-input.price / 7), to_float(input.price / 3)]") ==
      R"(["66.66666666666666666666666666666667","-28.57142857142857142857142857142857",66.66666666666667])");
  CHECK(priced("[to_integer(input.price / 3 * 3), to_integer(-input.price / 3)]") == "[200,-66]");
  CHECK(
      priced("[third < 0.3333333333333334, third == to_decimal(to_string(third)), third * 3 == 1]",
             "let :third, to_decimal(1) / 3") == "[true,false,true]");
}

TEST_CASE("only a large denominator or over 1000 digits round a decimal") {
  const std::string one = "let :one, to_decimal(1)";
  CHECK(priced("one / 999999999999999989 * 999999999999999989", one) == R"("1")");
  CHECK(priced("one / 1000000000000000009 * 1000000000000000009 == 1", one) == "false");
  CHECK(priced("[one + (one / 10) ** 999 > 1, one + (one / 10) ** 1000 > 1]", one) ==
        "[true,false]");
  // These are the first 34 digits of the exact powers.
  CHECK(priced("(one * 1.01) ** 1000", one) == R"("20959.15563781366006444124578894489")");
  CHECK(priced("(one + one / 300) ** 360", one) == R"("3.313498014606850833318178654506953")");
}

TEST_CASE("floats that become decimals are worked out in decimals") {
  CHECK(priced("[input.price * (1 - 0.07), input.price * (1 - input.cut), to_decimal(0.1 * 3)]") ==
        R"(["186","186","0.3"])");
  CHECK(priced("[input.days / 30 * (input.price * 3), input.price * 5 ** -3]") ==
        R"(["140","1.6"])");
  CHECK(priced("[input.price * fn(:sum, input.ws), input.price * fn(:sum, input.ws.w)]") ==
        R"(["140","140"])");
  CHECK(priced("to_decimal(select(input.yes, 9007199254740993, 0.5))") == R"("9007199254740993")");
  CHECK(priced("select(input.yes, [0.1 * 3], [input.price])[0]") == R"("0.3")");
  CHECK(priced("due(off: input.cut * 3, sum: 0.1 + 0.2)") == R"("0.237")");
}

TEST_CASE("a float keeps its own value, and so do conditions and other functions") {
  CHECK(priced("[kept, input.price * kept, [input.price, kept]]", "let :kept, 1 - input.cut") ==
        R"([0.9299999999999999,"186",["200",0.9299999999999999]])");
  CHECK(priced("input.price * select(0.1 * 3 == 0.3, 1.5, 0.1 * 3)") == R"("60")");
  CHECK(priced("[to_decimal(to_float(0.1 * 3)), to_decimal((0.1 * 3) ** 1.0)]") ==
        R"(["0.30000000000000004","0.30000000000000004"])");
}

TEST_CASE("a float is compared with a decimal exactly, unless it is infinite or NaN") {
  const std::string lets = "let :due, input.price * 0.93; let :zero, input.cut * 0";
  CHECK(priced("[due == 200 * (1 - input.cut), [due, 1] == [200 * (1 - input.cut), 1]]", lets) ==
        "[true,true]");
  CHECK(priced("[due < 1 / zero, due > zero / zero, due != zero / zero, [due] == [zero / zero]]",
               lets) == "[true,false,true,false]");
  CHECK(run(schema("decimal :d, domain: [0.3, 1]", "trait :t, input.d == 0.1 * 3 & input.d == 0.3"),
            R"({"d": 0.3})") == R"({"t":true})");
}

TEST_CASE("an infinity may bound decimals, but is no result and no operand of arithmetic") {
  const std::string cap = "let :cap, select(input.yes, Float::INFINITY, input.price)";
  CHECK(priced("[fn(:min, [input.price, cap]), fn(:max, [-cap, 1]), fn(:clamp, 5, -cap, cap)]",
               cap) == R"(["200","1","5"])");
  CHECK(priced("[cap > input.price, -cap < cap, cap == Float::INFINITY, to_float(cap)]", cap) ==
        R"([true,true,true,"Infinity"])");
  CHECK(priced("cap * 1", cap) == "error: in `r`: `*` (multiply) cannot use Infinity as a decimal");
  for (const char* use : {"cap", "{ a: [cap] }", "select(input.yes, cap, \"no\")", "to_string(cap)",
                          "to_decimal(cap)", "fn(:concat, cap, 1)", "fn(:sum, [cap])", "cap + 0"}) {
    INFO(use);
    CHECK(priced(use, cap).starts_with("error: in `r`: "));
    CHECK(priced(use, cap).ends_with(" as a decimal"));
  }
}

TEST_CASE("a random float expression gives what it would with decimals for its leaves") {
  int with_values = 0;
  const std::uint32_t count = setting("KUMIKO_SCHEMAS", 60);
  for (std::uint32_t seed = 1; seed <= count; ++seed) {
    std::mt19937 random(seed);
    const Twins twins = random_twins(random, 3);
    INFO(twins.floats);
    const std::string expected = priced("input.price * " + twins.decimals);
    CHECK(values_or_failure(priced("input.price * part", "let :part, " + twins.floats)) ==
          values_or_failure(expected));
    with_values += expected.find("error") == std::string::npos ? 1 : 0;
  }
  CHECK(with_values > count / 2);
}

}  // namespace kumiko::testing
