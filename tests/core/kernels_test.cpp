#include <doctest/doctest.h>

#include <array>
#include <limits>

#include "core/base/encoding.hpp"
#include "core/base/quote.hpp"
#include "core/base/source.hpp"
#include "core/base/utf8.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/number_text.hpp"
#include "core/kernels/signature.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::testing {
namespace {

Decimal decimal(std::string_view text) { return Decimal::parse(text).value(); }
std::string text_of(const std::optional<Decimal>& result) {
  return result ? result->text() : "none";
}

std::string converted(Value (*conversion)(const Value&, const Span&), const std::string& text) {
  const Value result = conversion(Value::string(text), {});
  return result.is(ValueKind::Fault) ? "fault" : literal_text(result);
}

}  // namespace

TEST_CASE("floats are written in their shortest digits") {
  CHECK(float_text(8) == "8.0");
  // The point is put in without a loop, so every place for it is tried.
  for (std::size_t whole = 1; whole < 15; ++whole) {
    const std::string text = std::string("123456789123456").insert(whole, ".");
    CHECK(float_text(parse_float(text)) == text);
    CHECK(float_text(parse_float(text.substr(0, whole))) == text.substr(0, whole) + ".0");
  }
  CHECK(float_text(-0.0) == "-0.0");
  CHECK(float_text(0.0001) == "0.0001");
  CHECK(float_text(0.000025) == "2.5e-05");
  CHECK(float_text(1e-5) == "1.0e-05");
  CHECK(float_text(999999999999999.0) == "999999999999999.0");
  CHECK(float_text(1e15) == "1.0e+15");
  CHECK(float_text(-1234567890123456.0) == "-1.234567890123456e+15");
  CHECK(float_text(1000000000000000.5) == "1000000000000000.5");
  CHECK(float_text(1.2345678901234568e17) == "1.2345678901234568e+17");
  CHECK(float_text(5e-324) == "5.0e-324");
  CHECK(float_text(-std::numeric_limits<double>::infinity()) == "-Infinity");
}

TEST_CASE("decimals are read exactly and written plainly") {
  CHECK(decimal("+012.500").text() == "12.5");
  CHECK(decimal("3e2").text() == "300");
  CHECK(decimal("-4E-3").text() == "-0.004");
  CHECK(decimal("-0.0e99999999999999999999").text() == "0");
  for (const char* malformed : {"", ".5", "1.", "1e", "1,250", "1_0", " 1", "0x1", "--1"})
    CHECK_FALSE(Decimal::is_well_formed(malformed));
  CHECK(decimal("1e9999").text().size() == 10000);
  CHECK_FALSE(Decimal::parse("1e10000"));
  CHECK_FALSE(Decimal::parse("1e-99999999999999999999"));
}

TEST_CASE("decimal arithmetic is exact beyond 64 bits") {
  const Decimal lowest(std::numeric_limits<std::int64_t>::min());
  CHECK(lowest.negated().text() == "9223372036854775808");
  CHECK(text_of(Decimal::add(lowest, decimal("-0.5"))) == "-9223372036854775808.5");
  CHECK(text_of(Decimal::multiply(lowest, lowest)) == "85070591730234615865843651857942052864");
  CHECK(text_of(Decimal::power(decimal("1.1"), 20)) == "6.72749994932560009201");
  CHECK(text_of(Decimal::power(decimal("-1.0"), 1000000000001)) == "-1");
  CHECK(text_of(Decimal::modulo(decimal("1e30"), decimal("-7"))) == "-6");
  CHECK(decimal("1e30") > decimal("999999999999999999999999999999.9"));
  CHECK(decimal("-9223372036854775808.9").to_integer() == std::numeric_limits<std::int64_t>::min());
  CHECK_FALSE(decimal("9223372036854775808").to_integer());
}

TEST_CASE("a result of over 1000 digits is rounded to 34") {
  const auto plus = [](std::string_view a, std::string_view b) {
    return text_of(Decimal::add(decimal(a), decimal(b)));
  };
  CHECK(plus("1.0000000000000000000000000000000005", "0") ==
        "1.0000000000000000000000000000000005");
  CHECK(plus("1.0000000000000000000000000000000005", "1e-1000") ==
        "1.000000000000000000000000000000001");
  CHECK(plus("1.0000000000000000000000000000000015", "-1e-1000") ==
        "1.000000000000000000000000000000001");
  CHECK(plus("-9.9999999999999999999999999999999995", "-1e-1000") == "-10");
  CHECK(text_of(Decimal::divide(decimal("-2"), decimal("3"))) ==
        "-0.6666666666666666666666666666666667");
  CHECK(text_of(Decimal::divide(decimal("1"), decimal("0.008"))) == "125");
}

TEST_CASE("a string is converted by its exact value") {
  CHECK(converted(to_integer, "-3.9") == "-3");
  CHECK(converted(to_integer, "-1e-99999999999") == "0");
  CHECK(converted(to_integer, "+1_000") == "1000");
  CHECK(converted(to_integer, "9007199254740992.99999999999999999999") == "9007199254740992");
  CHECK(converted(to_integer, "99999999999999999999") == "fault");
  CHECK(converted(to_float, "2.5e2") == "250.0");
  CHECK(converted(to_float, "-.5") == "-0.5");
  CHECK(converted(to_decimal, " 1.50\n") == "1.5");
  CHECK(converted(to_decimal, "1.5 kg") == "fault");
}

TEST_CASE("each function has a kernel for all the scalars that its type rule takes") {
  const std::array<std::pair<TypeKind, Value>, 5> samples{{
      {TypeKind::Integer, Value::integer(2)},
      {TypeKind::Float, Value::floating(0.5)},
      {TypeKind::Decimal, Value::decimal(decimal("1.5"))},
      {TypeKind::String, Value::string("7")},
      {TypeKind::Boolean, Value::boolean(true)},
  }};
  for (const FunctionInfo& row : functions()) {
    INFO(std::string(row.id));
    for (const auto& first : samples) {
      for (const auto& others : samples) {
        std::vector<Type> types(row.arity, others.first);
        std::vector<Value> arguments(row.arity, others.second);
        types.front() = first.first;
        arguments.front() = first.second;
        const std::optional<Type> result = call_type(row.function, types);
        if (result) CHECK_NOTHROW(apply(row.function, result->kind(), arguments, {}));
      }
    }
  }
}

TEST_CASE("a negative index counts from the end") {
  CHECK(member_position(-3, 3) == 0U);
  CHECK(member_position(2, 3) == 2U);
  CHECK_FALSE(member_position(3, 3));
  CHECK_FALSE(member_position(-4, 3));
  CHECK_FALSE(member_position(std::numeric_limits<std::int64_t>::min(), 3));
}

TEST_CASE("text is quoted for dumps and for JSON") {
  CHECK(dump_quoted("é\"\\ #{a} #b \x1b\x01") == R"("é\"\\ \#{a} #b \e\u0001")");
  CHECK(json_quoted("é\"\n\x1b") == R"("é\"\n\u001b")");
}

TEST_CASE("files are read as people save them") {
  CHECK(decode_text("\xEF\xBB\xBF{}") == "{}");
  CHECK(decode_text(std::string("\xFF\xFE{\0\x3D\xD8\x00\xDE", 8)) == "{😀");
  CHECK(decode_text(std::string("\xFE\xFF\0{\0\xE9", 6)) == "{é");
  for (const std::string& damaged :
       {std::string("\xFF\xFE{\0\x3D\xD8", 6), std::string("\xFF\xFE{")})
    CHECK(utf16_problem(decode_text(damaged)) == "is UTF-16 with half a character in it");
}

}  // namespace kumiko::testing
