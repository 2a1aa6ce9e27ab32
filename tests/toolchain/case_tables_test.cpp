#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <unicode_case_tables.hpp>

namespace kumiko::unicode {
namespace {

/// Empty when the table leaves the character as it is.
std::u32string look_up(std::span<const CaseMapping> table, char32_t character) {
  const auto row = std::ranges::find(table, character, &CaseMapping::from);
  if (row == table.end()) return {};
  return {std::begin(row->to), std::ranges::find(row->to, U'\0')};
}

bool strictly_ascends(std::span<const CaseMapping> table) {
  return std::ranges::adjacent_find(table, std::greater_equal{}, &CaseMapping::from) == table.end();
}

TEST_CASE("the case tables are sorted and name each character once") {
  CHECK(strictly_ascends(kUpper));
  CHECK(strictly_ascends(kLower));
}

TEST_CASE("one-to-one mappings cover every plane") {
  CHECK(look_up(kUpper, U'a') == U"A");
  CHECK(look_up(kLower, U'Ж') == U"ж");
  CHECK(look_up(kLower, U'\U00010400') == U"\U00010428");
  CHECK(look_up(kUpper, U'A').empty());
}

TEST_CASE("special casing replaces the one-to-one mapping") {
  CHECK(look_up(kUpper, U'ß') == U"SS");
  CHECK(look_up(kUpper, U'\uFB03') == U"FFI");
  CHECK(look_up(kUpper, U'\u1F80') == U"\u1F08\u0399");
  CHECK(look_up(kLower, U'\u0130') == U"i\u0307");
  CHECK(look_up(kLower, U'ß').empty());
}

TEST_CASE("mappings that depend on language or context are left out") {
  CHECK(look_up(kLower, U'Σ') == U"σ");
  CHECK(look_up(kLower, U'I') == U"i");
}

}  // namespace
}  // namespace kumiko::unicode
