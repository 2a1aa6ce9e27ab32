// Small cases at the edges of the language, on which `run` compares both evaluators and every
// stage. What tests/fuzz finds among random schemas is shrunk, and kept here with its right value.

#include <doctest/doctest.h>

#include "tests/core/support.hpp"

namespace kumiko::testing {

TEST_CASE("a container that is passed on whole has its numbers in their declared types") {
  CHECK(run(schema("array :ps do hash :p do integer :n; float :f; decimal :d end end",
                   "value :v, input.ps"),
            R"({"ps": [{"n": 1e2, "f": 9223372036854775808, "d": 0.10}]})") ==
        R"({"v":[{"n":100,"f":9.223372036854776e+18,"d":"0.1"}]})");
}

}  // namespace kumiko::testing
