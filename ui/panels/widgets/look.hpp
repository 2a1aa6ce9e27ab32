#pragma once

#include <imgui.h>

#include <array>

#include "ui/model/language/highlight.hpp"

// The look is the palette and the fonts that panels draw with.

namespace kumiko::ui {

using Colour = ImU32;

struct Palette {
  Colour chrome;  ///< Behind bars and headers.
  Colour paper;   ///< Behind text.
  Colour raised;  ///< Behind menus and dialogs.
  Colour border;
  Colour hover;
  Colour text;
  Colour muted;
  Colour faint;
  Colour accent;
  Colour error;
  Colour warning;
  Colour success;
  Colour heat;  ///< For executed work.
  std::array<Colour, kStyleCount> styles;

  [[nodiscard]] Colour of(Style style) const { return styles.at(static_cast<std::size_t>(style)); }
};

struct Font {
  ImFont* face = nullptr;
  float size = 0;
};

struct Fonts {
  static constexpr float kLargerForPresenting = 3;

  Font body;
  Font strong;
  Font small;
  Font title;
  Font reading;            ///< For a lesson.
  ImFont* code = nullptr;  ///< Its size is the user's choice.
};

}  // namespace kumiko::ui
