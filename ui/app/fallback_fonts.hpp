#pragma once

#include <array>
#include <string_view>

namespace kumiko::ui {

/// A fallback font has characters that the built-in ones lack. It is large, so it is loaded only
/// once one of those is drawn.
struct FallbackFont {
  std::string_view file;  ///< In the folder `fonts`.
  char32_t first;
  char32_t last;
};

/// The first whose range holds a character is tried first.
inline constexpr auto kFallbackFonts = std::to_array<FallbackFont>({
    {"wqy-microhei.ttc", 0x2E80, 0xFFEF},
    {"Symbola_hint.ttf", 0x0080, 0x1F9FF},
    {"unifont_upper.otf", 0x10000, 0x3FFFF},
});

}  // namespace kumiko::ui
