// Reading JSON: what each declared type accepts, and where a fault in the data is reported.

#include <doctest/doctest.h>

#include "core/driver/evaluation.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

/// The value of one field `x` after reading and writing, or else the error.
std::string echo(const std::string& field, const std::string& value) {
  const std::string result = run(schema(field, "value :x, input.x"), "{\"x\": " + value + "}");
  return result.starts_with('{') ? result.substr(5, result.size() - 6) : result;
}

std::string data_error(const std::string& json) {
  const std::string text = schema(
      "array :shelves do hash :shelf do array :jars do float :g, domain: 0.0..9.0 end end end",
      "value :load, fn(:sum, input.shelves.shelf.jars.g)");
  driver::Evaluation evaluation(compile(text), {"input.json", json});
  evaluation.advance(Budget::unlimited());
  const std::string error = errors(evaluation.results().diagnostics, evaluation.results().sources);
  return error.substr(0, error.rfind(" ["));
}

}  // namespace

TEST_CASE("integers are read exactly, however they are spelled") {
  CHECK(echo("integer :x", "9007199254740993") == "9007199254740993");
  CHECK(echo("integer :x", "-9223372036854775808") == "-9223372036854775808");
  CHECK(echo("integer :x", "9007199254740993.0") == "9007199254740993");
  CHECK(echo("integer :x", "1.25e2") == "125");
  CHECK(echo("integer :x", "-0") == "0");
  CHECK(echo("integer :x", "1.0000000000000000001") == doctest::Contains("must be an integer"));
  CHECK(echo("integer :x", "9223372036854775808") == doctest::Contains("does not fit"));
  // Digits are scanned a word at a time, so every length is tried.
  for (std::string digits = "1"; digits.size() < 19; digits += "0123456789"[digits.size() % 10])
    CHECK(echo("integer :x", digits) == digits);
}

TEST_CASE("an element that is unlike the many around it is read as it would be alone") {
  const std::string text = schema(
      "array :xs do hash :x do integer :n; float :f; decimal :d; string :s; boolean :b end end",
      "value :r, [input.xs.x.n, input.xs.x.f, input.xs.x.d, input.xs.x.s, input.xs.x.b]");
  const std::string usual = R"({"n": 1, "f": 2.5, "d": 0.1, "s": "a", "b": true, "unused": 7})";
  const auto among = [&](const std::string& element, int others) {
    return run(text, "{\"xs\": [" + repeat(usual + ", ", others) + element +
                         repeat(", " + usual, others) + "]}");
  };
  const std::string result = R"([1,2.5,"0.1","a",true])";
  CHECK(among(usual, 150) == "{\"r\":[" + repeat(result + ",", 300) + result + "]}");

  for (const std::string_view value : {"1", "2.5", "0.1", "\"a\"", "true", "7", "\"n\""}) {
    for (const std::string other : {"0",
                                    "-0",
                                    "-12",
                                    "01",
                                    "-",
                                    "1.",
                                    "1.0",
                                    ".5",
                                    "1e2",
                                    "1E2",
                                    "1.5.5",
                                    "12345678",
                                    "1234567890123456",
                                    "12345678901234567",
                                    "-9223372036854775809",
                                    "0.30000000000000004",
                                    "9007199254740993",
                                    "1234567890123456.1234567890123456",
                                    "null",
                                    "false",
                                    "tru",
                                    "falsey",
                                    "\"\"",
                                    "\"8 bytes!\"",
                                    "\"é\"",
                                    "\"\\n\"",
                                    "\"\t\"",
                                    "\"\xFF\"",
                                    "\"f\"",
                                    "[]",
                                    "{}"}) {
      std::string odd = usual;
      odd.replace(odd.find(value), value.size(), other);
      INFO(odd);
      const std::string alone = among(odd, 0);
      const std::string found = among(odd, 9);
      if (alone.starts_with("error: ")) {
        CHECK(found.starts_with("error: "));
      } else {
        CHECK(found == "{\"r\":[" + repeat(result + ",", 9) + alone.substr(6, alone.size() - 8) +
                           repeat("," + result, 9) + "]}");
      }
    }
  }
}

TEST_CASE("floats are the nearest double, and decimals keep every digit") {
  CHECK(echo("float :x", "4") == "4.0");
  CHECK(echo("float :x", "-0.0") == "-0.0");
  CHECK(echo("float :x", "0.1000000000000000055511151231257827") == "0.1");
  CHECK(echo("float :x", "9007199254740993") == echo("float :x", "9007199254740992"));
  CHECK(echo("float :x", "0.30000000000000004") == "0.30000000000000004");
  CHECK(echo("decimal :x", "0.1000000000000000055511151231257827") ==
        "\"0.1000000000000000055511151231257827\"");
  CHECK(echo("decimal :x", "\"+12.50e1\"") == "\"125\"");
  CHECK(echo("decimal :x", "\"1,250.00\"") == doctest::Contains("must be a decimal"));
  CHECK(echo("any :x", "[1, 1.0, {\"k\": null}]") == "[1,1.0,{\"k\":null}]");
}

TEST_CASE("strings keep their text at every length") {
  CHECK(echo("string :x", R"("\u00e9\ud83d\ude00\/")") == "\"é😀/\"");
  CHECK(echo("string :x", R"("a\u0000b")") == R"("a\u0000b")");
  CHECK(echo("string :x", R"("\ud83d")") == doctest::Contains("lone surrogate"));
  for (int length = 0; length < 20; ++length) {
    const std::string start = "\"" + repeat("a", length);
    CHECK(echo("string :x", start + "\"") == start + "\"");
    CHECK(echo("string :x", start + "\\\"é\"") == start + "\\\"é\"");
    CHECK(echo("string :x", start + "\xE9\"") == doctest::Contains("not valid UTF-8"));
    CHECK(echo("string :x", start + "\t\"") == doctest::Contains("cannot hold"));
  }
}

TEST_CASE("a fault in the data names its path, line and column") {
  CHECK(data_error("{\"shelves\": [{\"jars\": []},\n  {\"jars\": [1, \"2\"]}]}") ==
        "input.json:2:16: `shelves[1].jars[1]` must be a number, but is the string \"2\"");
  CHECK(data_error(R"({"shelves": [{"jars": [10]}]})") ==
        doctest::Contains("1:24: `shelves[0].jars[0]` is 10, which is outside its domain"));
  CHECK(data_error(R"({"shelves": [{"é": 1, "Jars": []}]})") ==
        "input.json:1:23: `shelves[0].jars` is missing from the input, which has \"Jars\" instead");
  CHECK(data_error(R"({"shelves": [null]})") ==
        "input.json:1:14: `shelves[0]` must be an object, but is null");
  CHECK(data_error(R"({"shelves": [], "shelves": []})") ==
        "input.json:1:17: the key `shelves` is repeated");
}

TEST_CASE("text that is not JSON is refused with its cause, also in fields that nothing reads") {
  const auto beside = [](const std::string& text) {
    return data_error(R"({"shelves": [], "note": )" + text);
  };
  CHECK(beside("[1, 2,]}") == doctest::Contains("1:30: JSON does not allow a trailing comma"));
  CHECK(beside("1 // one\n}") == doctest::Contains("JSON does not allow comments"));
  CHECK(beside("'a'}") == doctest::Contains("single quotes"));
  CHECK(beside("NaN}") == doctest::Contains("JSON has no `NaN`"));
  CHECK(beside("007}") == doctest::Contains("`007` is not a JSON number"));
  CHECK(beside("1} {}") == doctest::Contains("more text after the end"));
  CHECK(beside("[1") == doctest::Contains("the input ends"));
  CHECK(beside(repeat("[", 100'000)) == doctest::Contains("nested more than 256 levels"));
  CHECK(data_error(" \n") == doctest::Contains("the input is empty"));
}

TEST_CASE("every cut of a document is refused") {
  const std::string json = R"({"shelves": [{"jars": [1.5e0, 2], "n": "é\u00e9", "t": true}]})";
  CHECK(data_error(json).empty());
  for (std::size_t size = 0; size < json.size(); ++size)
    CHECK(data_error(json.substr(0, size)).starts_with("input.json:1:"));
}

}  // namespace kumiko::testing
