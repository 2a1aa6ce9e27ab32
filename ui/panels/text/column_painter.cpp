#include "ui/panels/text/column_painter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ui/model/editor/characters.hpp"
#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

using inspect::Change;
using inspect::Closeness;

constexpr std::size_t kSignCells = 2;
constexpr std::size_t kCountCells = 5;

/// Each change has a sign as well as a colour.
char32_t sign_of(Change change) {
  constexpr std::u32string_view kSigns = U" +-^=~";
  return kSigns[static_cast<std::size_t>(change)];
}

std::string count_text(std::uint64_t count) {
  return count < 10'000 ? std::to_string(count) : fmt::format("{}k", count / 1000);
}

/// Calls `paint` with each line in sight, and with its row, gutter included.
template <class Paint>
void for_each_row(const Frame& frame, std::size_t column, const TextGrid& grid,
                  const Paint& paint) {
  const std::vector<ColumnLine>& lines = frame.model.inspector().text(column).lines;
  for (std::size_t line = grid.first_line(); line < std::min(grid.end_line(), lines.size());
       ++line) {
    Rect row = grid.cells(line, 0, 0);
    row.left = grid.gutter().left;
    row.right = grid.page().right;
    paint(line, lines[line], row);
  }
}

void paint_gutter(Frame& frame, const TextGrid& grid, Rect row, const ColumnLine& line,
                  const LineLight& light) {
  const Palette& palette = frame.palette;
  row.right = grid.gutter().right;
  const Rect sign = row.cut_right(grid.cell_width() * (kSignCells - 0.5F));
  if (light.count) {
    const Rect cell = row.inset(3, 0);
    if (*light.count > 0) fill(cell, with_opacity(palette.heat, 0.06F + (0.54F * light.heat)));
    label(cell.inset(2, 0), grid.font(), *light.count > 0 ? palette.text : palette.faint,
          count_text(*light.count), Align::Right);
  }
  const ImVec2 place{sign.left + 3, sign.top + snap((grid.line_height() - grid.font().size) / 2)};
  if (light.is_next) {
    const ImVec2 middle = sign.centre();
    ImGui::GetWindowDrawList()->AddTriangleFilled({middle.x - 3, middle.y - 5},
                                                  {middle.x + 5, middle.y},
                                                  {middle.x - 3, middle.y + 5}, palette.text);
  } else if (!line.fault.empty()) {
    glyph(place, grid.font(), line.is_cause ? palette.error : palette.warning, '!');
  } else if (line.change != Change::None) {
    glyph(place, grid.font(), colour_of(palette, line.change), sign_of(line.change));
  }
}

/// At the end of the text, or if there is no room over it, but only to the right of `keep_clear`.
void paint_pill(Frame& frame, Rect row, float text_end, float keep_clear, std::string_view text,
                Colour colour) {
  const Font font{frame.fonts.small.face, std::min(frame.fonts.small.size, row.height() - 2)};
  row.cut_right(12);
  const float width = std::min(text_width(font, text) + 13, row.width() * 0.55F);
  const float left = std::min(text_end + 10, row.right - width);
  if (left < keep_clear) return;
  const Rect pill{left, row.top + 1, left + width, row.bottom - 1};
  fill(pill, frame.palette.paper, pill.height() / 2);
  fill(pill, with_opacity(colour, 0.18F), pill.height() / 2);
  label(pill.inset(6, 0), font, colour, text);
}

}  // namespace

Colour colour_of(const Palette& palette, Change change) {
  switch (change) {
    case Change::New: return palette.success;
    case Change::Removed: return palette.error;
    case Change::Moved: return palette.of(Style::Keyword);
    case Change::Merged: return palette.of(Style::Type);
    case Change::Rewritten: return palette.warning;
    case Change::None: break;
  }
  return palette.muted;
}

std::size_t column_gutter(const Frame& frame, std::size_t column) {
  const Column& info = frame.model.pass_pipeline()[column];
  if (!info.is_lir()) return info.has_diff() ? kSignCells : 0;
  return kSignCells + (frame.model.settings().inspector.has_heat_map() ? kCountCells : 0);
}

void paint_behind_column(Frame& frame, std::size_t column, const TextGrid& grid) {
  const Palette& palette = frame.palette;
  const Column& info = frame.model.pass_pipeline()[column];
  const TextBuffer& buffer =
      frame.model.document(frame.model.pass_pipeline().pane_of(column)).buffer();
  for_each_row(
      frame, column, grid, [&](std::size_t number, const ColumnLine& line, const Rect& row) {
        const LineLight light = frame.model.inspector().light(info, line);
        if (light.selected == Closeness::Same)
          frame.view.controls.emplace("lit in " + info.title, row);
        if (line.change != Change::None)
          frame.view.controls.emplace(fmt::format("{} in {}", change_name(line.change), info.title),
                                      row);
        if (!line.fault.empty()) {
          fill(row, with_opacity(line.is_cause ? palette.error : palette.warning, 0.17F));
        } else if (light.selected == Closeness::Same) {
          fill(row, with_opacity(palette.accent, 0.19F));
        } else if (line.change != Change::None) {
          fill(row, with_opacity(colour_of(palette, line.change), 0.08F));
        } else if (light.selected == Closeness::Part) {
          fill(row, with_opacity(palette.accent, 0.06F));
        }
        if (light.hovered != Closeness::None)
          fill(row, with_opacity(palette.hover, light.hovered == Closeness::Same ? 1 : 0.4F));
        if (light.selected != Closeness::None)
          fill(Rect(row).cut_left(3),
               with_opacity(palette.accent, light.selected == Closeness::Same ? 1 : 0.35F));
        if (light.is_next) outline(row.inset(1, 0), palette.text, 2);
        if (info.has_diff()) paint_gutter(frame, grid, row, line, light);
        if (light.reg.empty()) return;
        const ScopedClip clip(grid.page());
        const std::string_view text = buffer.line(number);
        for (const TextRange range : register_ranges(text, light.reg)) {
          const Rect cells =
              grid.cells(number, column_of(text, range.begin), column_of(text, range.end));
          if (light.defines) fill(cells.inset(-2, 0), with_opacity(palette.accent, 0.25F), 3);
          outline(cells.inset(-2, 0), palette.accent, 3);
        }
      });
}

void paint_over_column(Frame& frame, std::size_t column, const TextGrid& grid) {
  const ScopedClip clip(grid.page());
  const TextBuffer& buffer =
      frame.model.document(frame.model.pass_pipeline().pane_of(column)).buffer();
  for_each_row(
      frame, column, grid, [&](std::size_t number, const ColumnLine& line, const Rect& row) {
        const std::string_view text = buffer.line(number);
        const Rect cells = grid.cells(number, text.size() - inspect::trimmed(text).size(),
                                      column_of(text, text.size()));
        const Colour colour = colour_of(frame.palette, line.change);
        if (is_gone(line.change))
          rule({cells.left, cells.top, cells.right, cells.centre().y + 1}, Edge::Bottom,
               with_opacity(colour, 0.8F));
        if (!line.fault.empty()) {
          paint_pill(frame, row, cells.right, row.left, line.is_cause ? "at fault" : "defined here",
                     line.is_cause ? frame.palette.error : frame.palette.warning);
        } else if ((line.change == Change::Moved || line.change == Change::Merged) &&
                   !line.note.empty() && !line.is_closer) {
          const bool may_cover =
              is_gone(line.change) || frame.model.inspector().text(column).rewrites_shown;
          const float type = grid.cells(number, 0, std::min(text.rfind(" :: "), text.size())).right;
          paint_pill(frame, row, cells.right, may_cover ? row.left : type, line.note, colour);
        }
      });
}

std::string line_tip(const Frame& frame, std::size_t column, std::size_t line) {
  const std::vector<ColumnLine>& lines = frame.model.inspector().text(column).lines;
  if (line >= lines.size()) return "";
  if (!lines[line].fault.empty()) return lines[line].fault;
  if (lines[line].note.empty() || lines[line].change == Change::Rewritten) return lines[line].note;
  return fmt::format("{} {}", change_name(lines[line].change), lines[line].note);
}

}  // namespace kumiko::ui
