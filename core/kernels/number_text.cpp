#include "core/kernels/number_text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace kumiko {
namespace {

char* write_text(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

constexpr std::uint64_t kEightDigits = 100'000'000;
constexpr int kMostDigits = 17;
constexpr auto kPowersOfTen = [] {
  std::array<std::uint64_t, kMostDigits> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// A number below 10^8 as eight digits, all in one word: it is split into fours, pairs and digits,
/// with multiplications standing in for the divisions.
std::uint64_t eight_digits(std::uint32_t number) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007F0000007F;
  const std::uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
  const std::uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000F;
  return (tens | (pairs - tens * 10) << 8) + 0x3030303030303030;
}

void write_word(char* out, std::uint64_t text) { std::memcpy(out, &text, sizeof(text)); }

/// The shortest digits that read back as a positive float. They are kept in words, and followed by
/// zeros, so that writing them takes no loop.
class Digits {
 public:
  explicit Digits(double size) {
    // fmt's public functions reach the same routine, but take twice as long to lay out the text.
    const auto [significand, exponent] = fmt::detail::dragonbox::to_decimal(size);
    count_ = fmt::detail::count_digits(significand);
    before_point_ = count_ + exponent;
    const std::uint64_t padded = significand * kPowersOfTen[kMostDigits - count_];
    const auto first_nine = static_cast<std::uint32_t>(padded / kEightDigits);
    words_ = {eight_digits(first_nine / 10),
              eight_digits(static_cast<std::uint32_t>(padded - first_nine * kEightDigits))};
    ninth_ = static_cast<char>('0' + first_nine % 10);
  }

  int before_point() const { return before_point_; }
  bool is_whole() const { return count_ <= before_point_; }

  /// Writes them with a point after the first `whole`, and at least one digit after that.
  char* write_with_point(char* out, int whole) const {
    write(out + 1);
    if (whole < 8) {
      const std::uint64_t before = (std::uint64_t{1} << (8 * whole)) - 1;
      write_word(out, (words_[0] & before) | (words_[0] & ~before) << 8);
    } else {
      std::memmove(out, out + 1, static_cast<std::size_t>(whole));
    }
    out[whole] = '.';
    return out + std::max(count_, whole + 1) + 1;
  }
  char* write(char* out) const {
    write_word(out, words_[0]);
    out[8] = ninth_;
    write_word(out + 9, words_[1]);
    return out + count_;
  }

 private:
  std::array<std::uint64_t, 2> words_;  ///< The first eight digits, and the last eight.
  char ninth_;
  int count_;
  int before_point_;
};

}  // namespace

char* write_float(char* out, double value) {
  if (std::isnan(value)) return write_text(out, "NaN");
  *out = '-';
  out += std::signbit(value) ? 1 : 0;
  if (std::isinf(value)) return write_text(out, "Infinity");
  if (value == 0) return write_text(out, "0.0");

  const Digits digits(std::fabs(value));
  const int whole = digits.before_point();
  if (whole < -3 || (whole > 15 && digits.is_whole()))
    return fmt::format_to(digits.write_with_point(out, 1), FMT_COMPILE("e{:+03}"), whole - 1);
  if (whole > 0) return digits.write_with_point(out, whole);
  write_text(out, "0.000");
  return digits.write(out + 2 - whole);
}

std::string float_text(double value) {
  std::array<char, kFloatTextCapacity> buffer{};
  return {buffer.data(), write_float(buffer.data(), value)};
}

double parse_float(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace kumiko
