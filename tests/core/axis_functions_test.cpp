// Functions along an axis, those that make one, and lookup.

#include <doctest/doctest.h>

#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

std::string over_axes(const std::string& expression) {
  const std::string json = run(
      schema("array :xs do hash :x do integer :n; string :s, optional: true; float :f end end\n"
             "array :rows do array :row do integer :v end end",
             "let :n, input.xs.x.n; let :s, input.xs.x.s; let :f, input.xs.x.f\n"
             "let :cell, input.rows.row.v; value :v, " +
                 expression),
      R"({"xs": [{"n": 2, "s": "b", "f": 0.0}, {"n": 0, "f": -0.0}, {"n": 2, "s": "a", "f": 1.5},
                 {"n": 1, "s": "b", "f": 0.5}], "rows": [[3, 1, 3], [], [2]]})");
  return json.starts_with("{\"v\":") ? json.substr(5, json.size() - 6) : json;
}

using doctest::Contains;

}  // namespace

TEST_CASE("each innermost array starts again, and an empty one stays") {
  CHECK(over_axes("cumsum(cell)") == "[[3,4,7],[],[2]]");
  CHECK(over_axes("rank(cell)") == "[[2,1,2],[],[1]]");
  CHECK(over_axes("sort(cell)") == "[[1,3,3],[],[2]]");
  CHECK(over_axes("group(cell, by: cell)") == "[[[3,3],[1]],[],[[2]]]");
  CHECK(over_axes("[first(cell), product(cell), collect(cell)]") ==
        "[[3,9,[3,1,3]],[null,1,[]],[2,2,[2]]]");
  CHECK(over_axes("range(count(cell))") == "[[0,1,2],[],[0]]");
  CHECK(over_axes("flatten(count(cell), along: cell)") == "[3,3,3,1]");
}

TEST_CASE("sorting is stable in both directions, with null last") {
  CHECK(over_axes("sort(f, by: n, descending: true)") == "[0.0,1.5,0.5,-0.0]");
  CHECK(over_axes("sort(n, by: s)") == "[2,2,1,0]");
  CHECK(over_axes("sort(n, by: s, descending: true)") == "[2,1,2,0]");
  CHECK(over_axes("sort(f, by: [s, n])") == "[1.5,0.5,0.0,-0.0]");
  CHECK(over_axes("rank(s)") == "[2,null,1,2]");
  CHECK(over_axes("sort(f / f)") == Contains("NaN"));
}

TEST_CASE("null is a key of its own, and the two zeros are one") {
  CHECK(over_axes("[distinct(s), sum(group(n, by: s))]") == R"([["b",3],[null,0],["a",2]])");
  CHECK(over_axes("count(distinct(f))") == "3");
  CHECK(over_axes("count(distinct([n, s]))") == "4");
}

TEST_CASE("equal deciding arguments share an axis, and others do not") {
  CHECK(over_axes("filter(n, n > 1) + filter(f, input.xs.x.n > 1)") == "[2.0,3.5]");
  CHECK(over_axes("filter(n, n > 1) + n") == Contains("error:"));
  CHECK(over_axes("filter(n, n > 1) + filter(n, n > 0)") == Contains("error:"));
}

TEST_CASE("a value is needed only where the result has it") {
  CHECK(over_axes("filter(quotient(4, n), n != 0)") == "[2,2,4]");
  CHECK(over_axes(
            "[first(quotient(4, n)), lookup(1, n, quotient(4, n), default: error(\"unused\"))]") ==
        "[2,4]");
  CHECK(over_axes("take(quotient(4, n), 1)") == "[2]");
  CHECK(over_axes("take(quotient(4, n), 2)") == Contains("error:"));
  CHECK(over_axes("count(filter(n, quotient(4, n) > 0))") == Contains("error:"));
}

TEST_CASE("a lookup finds one position, or says which key it has none or two for") {
  CHECK(over_axes("lookup(f, [0, 1], [\"low\", \"high\"], match: :floor)") ==
        R"(["low","low","high","low"])");
  CHECK(over_axes("lookup([\"a\", 1], [s, n], f, match: :floor, default: -1)") == "-1.0");
  CHECK(over_axes("lookup([\"b\", 0], [s, n], f, match: :ceil)") == "0.5");
  CHECK(over_axes("lookup(cell, n, f, default: 9)") == Contains("2"));
  CHECK(over_axes("lookup(\"b\", s, n)") == Contains("\"b\""));
  CHECK(over_axes("lookup(\"z\", s, n)") == Contains("\"z\""));
  CHECK(over_axes("lookup(1, s, n)") == Contains("error:"));
}

TEST_CASE("exactness reaches through functions that pass numbers on") {
  CHECK(over_axes("to_decimal(last(cumsum(sort(f / 3))))") ==
        "\"0.6666666666666666666666666666666667\"");
}

}  // namespace kumiko::testing
