#include "ui/model/language/pretty_json.hpp"

#include <doctest/doctest.h>

namespace kumiko::ui {
namespace {

TEST_CASE("each output has a line, and what fits stays on it") {
  CHECK(pretty_json(R"({"a":[1,2],"b":{"c":[]}})", 40) ==
        "{\n  \"a\": [1, 2],\n  \"b\": {\"c\": []}\n}");
  CHECK(pretty_json("{}", 40) == "{}");
}

TEST_CASE("numbers fill their lines, while rows and strings get one each") {
  CHECK(pretty_json("[100,200,300,400,500]", 16) == "[\n  100, 200, 300,\n  400, 500\n]");
  CHECK(pretty_json(R"([[1,2],"a","b"])", 16) == "[\n  [1, 2],\n  \"a\",\n  \"b\"\n]");
}

TEST_CASE("digits and strings are not touched") {
  CHECK(pretty_json(R"([9007199254740993,1.0,"a,\"[:\\"])", 80) ==
        "[\n  9007199254740993, 1.0,\n  \"a,\\\"[:\\\\\"\n]");
}

TEST_CASE("deep nesting does not make the text explode") {
  constexpr std::size_t kDepth = 10'000;
  CHECK(pretty_json(std::string(kDepth, '[') + std::string(kDepth, ']'), 40).size() < 200 * kDepth);
}

}  // namespace
}  // namespace kumiko::ui
