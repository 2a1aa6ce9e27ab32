#include "core/input/json_number.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace kumiko::input {
namespace {

/// `digits` times ten to the `exponent`, with no zero at either end of the digits.
struct Scientific {
  std::string digits;
  std::int64_t exponent = 0;
};

std::int64_t written_exponent(std::string_view text) {
  // No document has this many digits, so a larger exponent changes no answer.
  constexpr std::int64_t kHuge = std::int64_t{1} << 40;
  std::int64_t size = 0;
  for (const char c : text)
    if (c >= '0' && c <= '9') size = std::min(size * 10 + (c - '0'), kHuge);
  return text.find('-') == std::string_view::npos ? size : -size;
}

Scientific scientific(const JsonNumber& number) {
  const std::size_t mark = std::min(number.text.find_first_of("eE"), number.text.size());
  Scientific result{.exponent = written_exponent(number.text.substr(mark)) -
                                static_cast<std::int64_t>(number.places)};
  for (const char c : number.text.substr(0, mark))
    if (c > '0' || (c == '0' && !result.digits.empty())) result.digits += c;
  if (result.digits.empty()) return {};
  for (; result.digits.back() == '0'; ++result.exponent) result.digits.pop_back();
  return result;
}

}  // namespace

bool JsonNumber::is_whole() const { return scientific(*this).exponent >= 0; }

std::optional<std::int64_t> JsonNumber::to_integer_from_text() const {
  const Scientific number = scientific(*this);
  if (number.exponent < 0 || number.exponent > static_cast<std::int64_t>(kSafeDigits)) return {};
  const std::string whole = (is_negative ? "-0" : "0") + number.digits +
                            std::string(static_cast<std::size_t>(number.exponent), '0');
  std::int64_t value = 0;
  if (std::from_chars(whole.data(), whole.data() + whole.size(), value).ec != std::errc())
    return {};
  return value;
}

}  // namespace kumiko::input
