// What schemas mean. `run` puts each through the columnar evaluator and every LIR stage.

#include <doctest/doctest.h>

#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

/// The value of one expression, over a small fixed input.
std::string value(const std::string& expression, const std::string& lets = "") {
  const std::string text = schema(
      "integer :n; integer :zero; integer :nothing, optional: true; float :f; decimal :d; boolean "
      ":no; any :a\n"
      "array :xs, index: :i do integer :x end; array :ys do integer :y end\n"
      "array :none do decimal :z end; array :words do string :w end\n"
      "array :g do array :m do integer :v end end; array :ps do hash :p do integer :a end end\n"
      "hash :left do array :r do integer :v end end; hash :right do array :r do integer :v end end",
      lets + "\nvalue :r, " + expression);
  const std::string result =
      run(text, R"({"n": 5, "zero": 0, "nothing": null, "f": 0.1, "d": "2.50",
      "no": false, "a": [1], "xs": [1, 2, 3], "ys": [10, 20], "none": [], "words": ["a", "b"],
      "g": [[1], [], [3, 4]], "ps": [{"a": 1}, {"a": 2}], "left": {"r": [1, 2]}, "right": {"r": [10, 20]}})");
  return result.starts_with("{\"r\":") ? result.substr(5, result.size() - 6) : result;
}

}  // namespace

TEST_CASE("operators bind and group as the grammar says") {
  CHECK(value("[(-3) ** 2, 2 ** 3 ** 2, 7 % 4 * 2, 9 - 4 - 2, input.n -1]") == "[9,512,6,3,4]");
  CHECK(value("[1 < 2 == true, true | true & false, -[4][0], (-input.n) ** 2]") ==
        "[true,true,-4,25]");
  CHECK(value("input.n %w[0]", "let :w, [3]") == "2");
  CHECK(value("[-9223372036854775808, 12_500, 4e-3, :name]") ==
        R"([-9223372036854775808,12500,0.004,"name"])");
}

TEST_CASE("integers are checked, even in a partial sum") {
  CHECK(value("9223372036854775807 + input.zero") == "9223372036854775807");
  CHECK(value("9223372036854775807 + 1") ==
        "error: in `r`: integer overflow: the result of `+` (add) does not fit 64 bits");
  CHECK(value("fn(:sum, [9223372036854775807, 1, -5])")
            .starts_with("error: in `r`: integer overflow"));
  CHECK(value("fn(:abs, -9223372036854775808)").starts_with("error: in `r`: integer overflow"));
  CHECK(value("[-9223372036854775808 % -1, (-2) ** 63, 0 ** 0]") == "[0,-9223372036854775808,1]");
  CHECK(value("[9007199254740993 > 9007199254740992.0, 9007199254740993 == 9007199254740992.0]") ==
        "[true,false]");
}

TEST_CASE("a negative power is a float only if the exponent is constant") {
  CHECK(value("[2 ** -1, 2 ** k, { p: 2 ** k }]", "let :k, 1 - 3") == R"([0.5,0.25,{"p":0.25}])");
  CHECK(value("2 ** -input.n").starts_with("error: in `r`: an integer to a negative power"));
}

TEST_CASE("a square is the product, on every target") {
  CHECK(run(schema("float :y", "trait :same, input.y ** 2 == input.y * input.y"),
            R"({"y": -19.476766756246043})") == R"({"same":true})");
}

TEST_CASE("fetch finds each key of a large hash, and no other") {
  std::string hash = R"({"h": {"": 0)";
  for (int i = 40; i > 0; --i) hash += ",\"k" + std::to_string(i) + "\":" + std::to_string(i);
  CHECK(run(schema("hash :h; array :ks do string :k end",
                   "value :v, fn(:fetch, input.h, input.ks.k)"),
            hash + R"(}, "ks": ["k1", "k40", "k9", "", "k", "z"]})") ==
        R"({"v":[1,40,9,0,null,null]})");
}

TEST_CASE("modulo takes the divisor's sign") {
  CHECK(value("[-7 % 3, 7 % -3, -0.5 % 2, -4.0 % 2, input.f % 1000000, -input.d % 2]") ==
        R"([2,-2,1.5,0.0,0.1,"1.5"])");
  CHECK(value("input.f % 0") == "error: in `r`: modulo by zero");
}

TEST_CASE("decimals are exact, and a float meets them by its shortest digits") {
  CHECK(value("[input.d * 0.07, input.d + input.f, input.d ** -2, input.d / 3]") ==
        R"(["0.175","2.6","0.16","0.8333333333333333333333333333333333"])");
  CHECK(value("[input.d < Float::INFINITY, fn(:min, [input.d, Float::INFINITY])]") ==
        R"([true,"2.5"])");
  CHECK(value("input.d + Float::INFINITY") ==
        "error: in `r`: `+` (add) cannot use Infinity as a decimal");
  CHECK(value("[fn(:mean, input.none.z), fn(:sum, input.none.z), fn(:mean, input.none)]") ==
        R"([null,"0",null])");
  CHECK(value("input.d ** 1000000000000") ==
        "error: in `r`: the decimal would have more than 10000 digits");
}

TEST_CASE("branches and members are converted to their common type") {
  CHECK(value("[select(input.n > 0, 1, 2.5), select(true, 1, 2.5), select(true, 1, input.d)]") ==
        R"([1.0,1.0,"1"])");
  CHECK(value("[fn(:clamp, input.zero, 0.5, 1.5), [1, 2.5][0], [1, 2.5][input.zero]]") ==
        "[0.5,1,1.0]");
  CHECK(value("select(true, input.nothing, 0.5)") == "null");
  CHECK(value("fn(:sum, select(input.no, [1.5], [1, 2]))") == "3.0");
  CHECK(
      value("select(true, 1, \"a\") + 1").starts_with("schema error: `+` (add) takes two numbers"));
}

TEST_CASE("a failure counts only where the value is needed") {
  const std::string bad = "let :bad, 7 % input.zero";
  CHECK(value("[select(input.zero == 0, 0, bad), input.no & bad > 0, true | bad > 0]", bad) ==
        "[0,false,true]");
  CHECK(value("[fn(:count, input.xs.x + bad), fn(:size, [bad]), [1, bad][0]]", bad) == "[3,1,1]");
  CHECK(value("input.none.z + bad", bad) == "[]");
  CHECK(value("shift(6 % (input.xs.x - 3), 1)") == "[0,0,0]");
  CHECK(value("[1, bad]", bad) == "error: in `bad`: modulo by zero");
  CHECK(value("fn(:any, [true, bad > 0])", bad) == "error: in `bad`: modulo by zero");
  CHECK(value("[bad] == []", bad) == "error: in `bad`: modulo by zero");
}

TEST_CASE("null") {
  CHECK(value("[none == none, none == 0, fn(:concat, none, 1), "
              "fn(:max, [none, 1])]",
              "let :none, input.nothing") == R"([true,false,"1",1])");
  CHECK(value("none + 1", "let :none, input.nothing") ==
        "error: in `r`: `+` (add) cannot use null, which the input has at nothing");
  CHECK(value("to_integer(input.nothing)") ==
        "error: in `r`: `to_integer` cannot use null, which the input has at nothing");
  CHECK(value("to_string(input.a)") == "error: in `r`: `to_string` cannot use a tuple or array");
}

TEST_CASE("a reduction broadcasts back over its own axis") {
  CHECK(value("input.xs.x - fn(:sum, input.xs.x)") == "[-5,-4,-3]");
  CHECK(value("fn(:sum, input.xs.x) - input.xs.x") == "[5,4,3]");
  CHECK(value("input.xs.x * t", "let :t, fn(:sum, input.xs.x)") == "[6,12,18]");
  CHECK(value("input.g.m.v * t", "let :d, input.g.m.v * 2; let :t, fn(:sum, d) + 1") ==
        "[[3],[],[45,60]]");
  CHECK(value("input.g.m.v + select(fn(:size, input.g.m) > 1, 10, 20)") == "[[21],[],[13,14]]");
  CHECK(value("select(input.g.m.v > 1, fn(:size, input.g.m), 0)") == "[[0],[],[2,2]]");
  CHECK(value("input.g.m.v / fn(:sum, fn(:sum, input.g.m.v))") == "[[0.125],[],[0.375,0.5]]");
}

TEST_CASE("arrays of one name in different places are different axes") {
  CHECK(value("t + input.right.r.v", "let :t, fn(:sum, input.left.r.v) + 0") == "[13,23]");
  CHECK(value("input.left.r.v + input.right.r.v") ==
        "schema error: cannot combine values over `left.r` with values over `right.r`");
  CHECK(run(schema("array :a do hash :e do array :a do integer :v end end end",
                   "let :t, fn(:sum, input.a.e.a.v); value :r, input.a.e.a.v * t"),
            R"({"a": [{"a": [1, 2]}]})") == R"({"r":[[3,6]]})");
}

TEST_CASE("reducers") {
  CHECK(value("[fn(:all, input.xs.x > 0), fn(:any, input.none.z > 0), fn(:any, [input.n > 0, "
              "false])]") == "[true,false,true]");
  CHECK(
      value("[fn(:join, input.words.w), fn(:sum, input.xs), fn(:abs, fn(:sum, [-input.n, 1]))]") ==
      R"(["ab",6,4])");
  CHECK(value("[fn(:sum, input.xs.x), fn(:sum, input.xs.x * 0.5), fn(:sum, []), fn(:max, [])]") ==
        "[6,3.0,0,null]");
  CHECK(value("fn(:mean_if, input.xs.x, input.xs.x > 1)") == "2.5");
  CHECK(value("fn(:mean_if, input.g.m.v, fn(:size, input.g.m) > 1)") == R"(["NaN","NaN",3.5])");
  CHECK(value("fn(:sum_if, outer(input.xs.x), outer(input.ys.y) > 0)") == "[2,4,6]");
  CHECK(value("fn(:sum, input.none.z * 2) + fn(:sum, input.ys.y * 2)") == R"("60")");
}

TEST_CASE("shifts") {
  CHECK(value("shift(input.ps.p.a, 1)") == "[0,1]");
  CHECK(value("shift(input.ps.p, 1)") == R"([null,{"a":1}])");
  CHECK(value("shift(input.words.w, 1)") == R"(["","a"])");
  CHECK(value("shift(input.xs.x * 2, 1)") == "[0,2,4]");
  CHECK(value("shift(shift(input.xs.x, 1), -1)") == "[1,2,0]");
  CHECK(value("shift(roll(input.xs.x, 1), 1)") == "[0,3,1]");
  CHECK(value("roll(index(:i), lag * 2)", "let :lag, 2") == "[2,0,1]");
  CHECK(value("roll(input.xs.x, -9223372036854775808)") == "[3,1,2]");
  CHECK(value("shift(input.xs.x, -9223372036854775808, policy: :clamp)") == "[3,3,3]");
  CHECK(value("shift(input.g.m.v, 2, axis_offset: 1)") == "[[0],[],[1,0]]");
  CHECK(value("shift(input.g.m.v + 1, 2, axis_offset: 1, policy: :clamp)") == "[[2],[],[2,null]]");
  CHECK(value("roll(cross(input.ys.y) + input.ys.y, 1, axis_offset: 1)") == "[[30,40],[20,30]]");
}

TEST_CASE("cross and outer") {
  CHECK(value("cross(input.g.m.v)") == "[[[1]],[],[[3,4],[3,4]]]");
  CHECK(value("cross(cross(input.ys.y)) - input.ys.y") == "[[[0,10],[0,10]],[[-10,0],[-10,0]]]");
  CHECK(value("outer(input.ys.y) + input.xs.x") == "[[11,21],[12,22],[13,23]]");
  CHECK(value("outer(input.ys.y) + (outer(input.xs.x) + outer(input.ys.y))") ==
        "[[21,22,23],[41,42,43]]");
  CHECK(value("input.g.m.v * fn(:sum, outer(input.g.m.v))") == "[[1],[],[21,28]]");
  CHECK(value("cross(fn(:sum, input.g.m.v))") == "[[1,0,7],[1,0,7],[1,0,7]]");
}

TEST_CASE("cascades") {
  CHECK(value("c", "let :c do on true, \"first\"; base \"last\" end") == R"("first")");
  CHECK(value("c", "let :c do base 0; on input.xs.x > 1, input.xs.x < 3, 1 end") == "[0,1,0]");
  CHECK(value("c", "let :c do on input.no, 1 end") == "null");
}

TEST_CASE("containers and equality") {
  CHECK(value("[[1, 2], [3, 4]][0]") == "[1,2]");
  CHECK(value("[[1, 2, 3][input.zero - 1], [1][5], input.g[-1][0]]") == "[3,null,3]");
  CHECK(value(R"({ __proto__: 1, "a, \"b\"" => 2, __proto__: 3 })") ==
        R"({"__proto__":3,"a, \"b\"":2})");
  CHECK(value("[[\"1\"] == [1], [input.no] == [0], [input.n, 1] == [5.0, 1], { a: 1, b: 2 } == { "
              "b: 2, a: "
              "1 }]") == "[false,false,true,true]");
  CHECK(value("[fn(:fetch, input.ps[0], \"a\"), fn(:fetch, {}, \"a\")]") == "[1,null]");
}

TEST_CASE("strings") {
  CHECK(
      value("[fn(:upcase, \"straße\"), fn(:downcase, \"ΟΔΟΣ\"), fn(:size, \"a😀\"), \"ab\" * 2]") ==
      R"(["STRASSE","οδοσ",2,"abab"])");
  CHECK(value("\"ｚ\" < \"😀\"") == "true");
  CHECK(value("\"a\" * 1000000000000") == "error: in `r`: the string would be longer than 64 MiB");
  CHECK(value("\"one\r\ntwo\"") == R"("one\ntwo")");
}

TEST_CASE("only what is mentioned is checked") {
  const std::string inputs = "integer :unused; array :xs do integer :x, domain: 1..3 end";
  CHECK(run(schema(inputs, "value :r, fn(:size, input.xs)"), R"({"xs": ["any"]})") == R"({"r":1})");
  CHECK(run(schema(inputs, "value :r, input.xs"), R"({"xs": [4]})").find("xs[0]") !=
        std::string::npos);
  CHECK(run(schema(inputs, "let :idle, input.unused; value :r, 1"), "{}").find("unused") !=
        std::string::npos);
}

}  // namespace kumiko::testing
