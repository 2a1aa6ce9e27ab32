#pragma once

#include <span>
#include <string>
#include "ui/model/workspace/appearance.hpp"
#include "ui/panels/widgets/look.hpp"

// The theme is the playground's colours and fonts.

namespace kumiko::ui {

const Palette& palette_of(Theme theme);

/// Styles the little that ImGui draws by itself: the frames of menus and tooltips.
void style_imgui(const Palette& palette);

/// Gives the current ImGui context the compiled-in fonts. Behind each stand the fallbacks, which
/// are font files, or empty.
Fonts load_fonts(std::span<const std::string> fallbacks = {});
Fonts for_presenting(Fonts fonts);

/// Makes the fonts draw their glyphs for this frame's pixel ratio.
void match_pixel_ratio(const Fonts& fonts);

}  // namespace kumiko::ui
