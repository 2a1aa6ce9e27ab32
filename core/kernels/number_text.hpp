#pragma once

#include <string>
#include <string_view>

namespace kumiko {

/// Room enough to write any float; what follows its end may be overwritten.
inline constexpr std::size_t kFloatTextCapacity = 40;

/// Writes a float as `to_string` spells it ("8.0", "2.5e-05", "NaN") and returns the end.
char* write_float(char* out, double value);
std::string float_text(double value);

/// The nearest double to a number written in decimal; too large gives an infinity.
double parse_float(std::string_view text);

}  // namespace kumiko
