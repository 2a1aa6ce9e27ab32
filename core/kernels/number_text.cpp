#include "core/kernels/number_text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace kumiko {
namespace {

char* write_text(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

/// Rewrites a whole number of 16 digits, the one size for which fmt does not use an exponent but
/// the language does.
char* move_point_to_front(char* digits, char* end) {
  while (end - digits > 2 && end[-1] == '0') --end;
  std::copy_backward(digits + 1, end, end + 1);
  digits[1] = '.';
  return write_text(end + 1, "e+15");
}

}  // namespace

char* write_float(char* out, double value) {
  if (std::isnan(value)) return write_text(out, "NaN");
  if (std::signbit(value)) *out++ = '-';
  const double size = std::fabs(value);
  if (std::isinf(size)) return write_text(out, "Infinity");

  char* const end = fmt::format_to(out, FMT_COMPILE("{}"), size);
  if (std::find(out, end, '.') != end) return end;
  if (size >= 1e15 && size < 1e16) return move_point_to_front(out, end);
  char* const exponent = std::find(out, end, 'e');
  std::copy_backward(exponent, end, end + 2);
  write_text(exponent, ".0");
  return end + 2;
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
