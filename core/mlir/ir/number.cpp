#include "core/mlir/ir/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/kernels/number_text.hpp"

namespace kumiko::mlir {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The power of two that the last of an f16's 11 digits stands for.
int half_unit(double real) { return real == 0 ? -24 : std::max(std::ilogb(real) - 10, -24); }

double round_to_half(double real) {
  if (!std::isfinite(real)) return real;
  const int unit = half_unit(real);
  const double nearest = std::ldexp(std::nearbyint(std::ldexp(real, -unit)), unit);
  return std::abs(nearest) > 65504 ? std::copysign(kInfinity, real) : nearest;
}

std::uint64_t encode_half(double real) {
  const std::uint64_t sign = std::signbit(real) ? 0x8000 : 0;
  if (!std::isfinite(real)) return sign | (std::isnan(real) ? 0x7E00 : 0x7C00);
  const int unit = half_unit(real);
  const auto digits = static_cast<std::uint64_t>(std::ldexp(std::abs(real), -unit));
  return sign | ((static_cast<std::uint64_t>(unit + 24) << 10) + digits);
}

double decode_half(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const int fraction = static_cast<int>(bits & 1023);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? kInfinity : std::nan("");
  return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace

std::int64_t rounded(double real, Scalar type) {
  if (type == Scalar::F32) real = static_cast<float>(real);
  if (type == Scalar::F16) real = round_to_half(real);
  return std::bit_cast<std::int64_t>(real);
}

std::int64_t wrapped(std::uint64_t bits, Scalar type) {
  const int unused = 64 - bit_width(type);
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

std::int64_t extreme(Scalar type, bool greatest) {
  if (is_float(type)) return rounded(greatest ? kInfinity : -kInfinity, type);
  const std::uint64_t sign = std::uint64_t{1} << (bit_width(type) - 1);
  return wrapped(greatest ? sign - 1 : sign, type);
}

bool fits(std::int64_t integer, Scalar type) {
  return wrapped(integer, type) == integer ||
         static_cast<std::int64_t>(encode(integer, type)) == integer;
}

std::uint64_t encode(std::int64_t number, Scalar type) {
  if (type == Scalar::F16) return encode_half(real_of(number));
  if (type == Scalar::F32) return std::bit_cast<std::uint32_t>(static_cast<float>(real_of(number)));
  return static_cast<std::uint64_t>(number) & (~std::uint64_t{0} >> (64 - bit_width(type)));
}

std::int64_t decode(std::uint64_t bits, Scalar type) {
  if (type == Scalar::F16) return std::bit_cast<std::int64_t>(decode_half(bits));
  if (type == Scalar::F32)
    return rounded(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), Scalar::F64);
  return wrapped(bits, type);
}

std::string number_text(std::int64_t number, Scalar type) {
  if (type == Scalar::I1) return number != 0 ? "true" : "false";
  if (!is_float(type)) return std::to_string(number);
  if (!std::isfinite(real_of(number))) return fmt::format("0x{:X}", encode(number, type));
  for (int places = 6;; ++places) {
    std::string text = fmt::format("{:.{}e}", real_of(number), places);
    if (rounded(parse_float(text), type) == number) return text;
  }
}

}  // namespace kumiko::mlir
