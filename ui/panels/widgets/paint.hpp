#pragma once

#include <imgui.h>

#include <string_view>

#include "ui/model/inspector/tone.hpp"
#include "ui/panels/widgets/look.hpp"
#include "ui/panels/widgets/paint_log.hpp"
#include "ui/panels/widgets/rect.hpp"

// These functions draw into the current window. Edges and glyphs land on whole device pixels, which
// keeps them sharp at pixel ratios such as 1.25.

namespace kumiko::ui {

/// The nearest length that is a whole number of device pixels.
float snap(float length);

Colour with_opacity(Colour colour, float opacity);

Colour colour_of(const Palette& palette, Tone tone);

void fill(const Rect& rect, Colour colour, float rounding = 0);
void outline(const Rect& rect, Colour colour, float rounding);

/// A soft shadow around something that floats.
void shadow(const Rect& rect, float rounding);

enum class Edge { Left, Top, Right, Bottom };
/// A thin line just inside one edge.
void rule(const Rect& rect, Edge edge, Colour colour);

float text_width(Font font, std::string_view text);
/// As much of the start of `text` as fits in `width`.
std::string_view fitting_part(Font font, std::string_view text, float width);

enum class Align { Left, Centre, Right };
/// One line, centred from top to bottom. What does not fit ends in an ellipsis.
void label(const Rect& rect, Font font, Colour colour, std::string_view text,
           Align align = Align::Left);
/// Draws a label at the left of `row`, and cuts it and a gap off the row.
void flow_label(Rect& row, Font font, Colour colour, std::string_view text, float gap);
float paragraph_height(Font font, std::string_view text, float width);
void paragraph(const Rect& rect, Font font, Colour colour, std::string_view text);

/// One character of a fixed-width font.
void glyph(ImVec2 position, Font font, Colour colour, char32_t code);

/// Limits drawing and clicking to a rectangle while it lives.
class ScopedClip {
 public:
  explicit ScopedClip(const Rect& rect, bool within_present = true) {
    ImGui::PushClipRect(rect.min(), rect.max(), within_present);
  }
  ~ScopedClip() { ImGui::PopClipRect(); }
  ScopedClip(const ScopedClip&) = delete;
  ScopedClip& operator=(const ScopedClip&) = delete;
};

}  // namespace kumiko::ui
