#pragma once

#include <string>

#include "ui/panels/text/text_grid.hpp"
#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

// These functions paint what a column shows besides its text: changes, links, counts and faults.

/// In characters.
std::size_t column_gutter(const Frame& frame, std::size_t column);
void paint_behind_column(Frame& frame, std::size_t column, const TextGrid& grid);
/// Marks, along the scroll bar, where the changes are.
void paint_overview(const Frame& frame, std::size_t column, const TextGrid& grid);
/// What there is to say about a line, for a tooltip.
std::string line_tip(const Frame& frame, std::size_t column, std::size_t line);

Colour colour_of(const Palette& palette, inspect::Change change);
Colour label_colour(const Palette& palette, const ColumnLine& line);

}  // namespace kumiko::ui
