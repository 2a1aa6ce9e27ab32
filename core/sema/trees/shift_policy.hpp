#pragma once

#include <cstdint>

namespace kumiko::sema {

/// What a shift reads past the ends of an array.
enum class ShiftPolicy : std::uint8_t { Zero, Clamp, Wrap };

}  // namespace kumiko::sema
