#pragma once

#include <cstdint>

namespace kumiko::ui {

/// What kind of news a text is. The theme decides how that looks.
enum class Tone : std::uint8_t { Plain, Muted, Good, Caution, Bad };

}  // namespace kumiko::ui
