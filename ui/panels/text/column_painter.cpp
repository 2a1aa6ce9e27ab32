#include "ui/panels/text/column_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/widgets/icons.hpp"
#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

using inspect::Change;
using inspect::Closeness;

constexpr std::size_t kSignCells = 2;
constexpr std::size_t kCountCells = 4;

std::string count_text(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{}k", count / 1000);
}

void paint_gutter(const Frame& frame, const TextGrid& grid, Rect row, const ColumnLine& line,
                  const LineLight& light) {
  const Palette& palette = frame.palette;
  row.right = grid.gutter().right;
  row.bottom = row.top + grid.row_height();
  const Rect sign = row.cut_right(grid.cell_width() * (kSignCells - 0.5F));
  if (light.count) {
    row.cut_left(3);
    if (*light.count > 0) fill(row, with_opacity(palette.heat, 0.06F + (0.54F * light.heat)));
    label(row.inset(1, 0), grid.font(), *light.count > 0 ? palette.text : palette.faint,
          count_text(*light.count), Align::Right);
  }
  const ImVec2 place{sign.left + 3, sign.top + snap((grid.row_height() - grid.font().size) / 2)};
  if (light.is_next) {
    const ImVec2 middle = sign.centre();
    ImGui::GetWindowDrawList()->AddTriangleFilled({middle.x - 3, middle.y - 5},
                                                  {middle.x + 5, middle.y},
                                                  {middle.x - 3, middle.y + 5}, palette.text);
  } else if (!line.fold_key.empty()) {
    draw_icon(line.is_folded ? Icon::ChevronRight : Icon::ChevronDown, sign.centre(),
              line.is_folded ? palette.accent : palette.faint);
  } else if (!line.fault.empty()) {
    glyph(place, grid.font(), label_colour(palette, line), '!');
  } else if (line.change != Change::None && !line.is_closer) {
    glyph(place, grid.font(), colour_of(palette, line.change), change_sign(line.change));
  }
}

void paint_background(const Frame& frame, const Rect& row, const ColumnLine& line,
                      const LineLight& light) {
  const Palette& palette = frame.palette;
  if (line.kind != ColumnLine::Kind::Code) fill(row, palette.chrome);
  if (line.kind == ColumnLine::Kind::Fold) fill(row, with_opacity(palette.accent, 0.06F));
  if (!line.fault.empty()) {
    fill(row, with_opacity(label_colour(palette, line), 0.17F));
  } else if (light.selected == Closeness::Same) {
    fill(row, with_opacity(palette.accent, 0.19F));
  } else if (line.change != Change::None && line.kind == ColumnLine::Kind::Code) {
    fill(row,
         with_opacity(colour_of(palette, line.change), line.change > Change::New ? 0.06F : 0.11F));
  } else if (light.selected == Closeness::Part) {
    fill(row, with_opacity(palette.accent, 0.06F));
  }
  if (light.hovered != Closeness::None)
    fill(row, with_opacity(palette.hover, light.hovered == Closeness::Same ? 1 : 0.4F));
  if (light.selected != Closeness::None)
    fill(Rect(row).cut_left(3),
         with_opacity(palette.accent, light.selected == Closeness::Same ? 1 : 0.35F));
  if (light.is_next) outline(row.inset(1, 0), palette.text, 2);
}

void paint_register(const Frame& frame, const TextGrid& grid, std::size_t line,
                    const LineLight& light) {
  const std::size_t start = grid.buffer().line_range(line).begin;
  for (const TextRange range : register_ranges(grid.buffer().line(line), light.reg)) {
    const TextRange whole{start + range.begin, start + range.end};
    const std::optional<Rect> cells =
        grid.cells_of(whole, row_at(grid.wrapping().rows(), whole.begin));
    if (!cells) continue;
    if (light.defines) fill(cells->inset(-2, 0), with_opacity(frame.palette.accent, 0.25F), 3);
    outline(cells->inset(-2, 0), frame.palette.accent, 3);
  }
}

}  // namespace

Colour colour_of(const Palette& palette, Change change) {
  switch (change) {
    case Change::New: return palette.success;
    case Change::Removed:
    case Change::Inlined: return palette.error;
    case Change::Moved:
    case Change::MovedWithLoop: return palette.of(Style::Keyword);
    case Change::Merged: return palette.of(Style::Type);
    case Change::Rewritten:
    case Change::Updated: return palette.warning;
    case Change::None: break;
  }
  return palette.muted;
}

Colour label_colour(const Palette& palette, const ColumnLine& line) {
  if (!line.fault.empty()) return line.is_cause ? palette.error : palette.warning;
  return colour_of(palette, line.change);
}

std::size_t column_gutter(const Frame& frame, std::size_t column) {
  const Column& info = frame.model.pass_pipeline()[column];
  if (info.kind == Column::Kind::Target) return 0;
  return kSignCells +
         (info.is_lir() && frame.model.settings().inspector.has_heat_map() ? kCountCells : 0);
}

void paint_behind_column(Frame& frame, std::size_t column, const TextGrid& grid) {
  const Inspector& inspector = frame.model.inspector();
  const Column& info = frame.model.pass_pipeline()[column];
  const ColumnLines& lines = inspector.text(column).lines;
  const std::optional<std::size_t> change_in_sight = inspector.change_in_sight(column);
  for (std::size_t number = grid.first_line(); number < std::min(grid.end_line(), lines.size());
       ++number) {
    const ColumnLine& line = lines[number];
    const LineLight light = inspector.light(info, line);
    const Rect row = grid.line_rect(number);
    if (grid.is_wholly_in_sight(number)) {
      if (light.selected == Closeness::Same)
        frame.view.controls.emplace("lit in " + info.title, row);
      if (line.change != Change::None)
        frame.view.controls.emplace(fmt::format("{} in {}", change_name(line.change), info.title),
                                    row);
      if (!line.fold_key.empty())
        frame.view.controls.emplace("fold in " + info.title,
                                    Rect(row).cut_left(grid.gutter().width()));
    }
    paint_background(frame, row, line, light);
    if (number == change_in_sight) rule(row, Edge::Top, frame.palette.accent);
    if (!grid.gutter().empty()) paint_gutter(frame, grid, row, line, light);
    if (!light.reg.empty()) paint_register(frame, grid, number, light);
  }
}

void paint_overview(const Frame& frame, std::size_t column, const TextGrid& grid) {
  const ColumnLines& lines = frame.model.inspector().text(column).lines;
  const std::vector<TextRow>& rows = grid.wrapping().rows();
  if (grid.content_height() <= grid.page().height() ||
      frame.model.inspector().text(column).changes.empty())
    return;
  Rect track = grid.page();
  track = track.cut_right(9).inset(1, 0);
  const double scale = track.height() / grid.content_height();
  float painted_until = 0;
  for (std::size_t row = 0; row < rows.size() && rows[row].line < lines.size(); ++row) {
    const ColumnLine& line = lines[rows[row].line];
    if (line.change == Change::None) continue;
    const float top =
        std::max(painted_until, track.top + static_cast<float>(grid.content_y(row) * scale));
    const float bottom = std::ceil(track.top + static_cast<float>(grid.content_y(row + 1) * scale));
    if (bottom <= top) continue;
    fill({track.left, top, track.right - 2, bottom},
         with_opacity(colour_of(frame.palette, line.change), 0.6F));
    painted_until = bottom;
  }
  frame.view.controls["overview in " + frame.model.pass_pipeline()[column].title] = track;
}

std::string line_tip(const Frame& frame, std::size_t column, std::size_t line) {
  const ColumnLines& lines = frame.model.inspector().text(column).lines;
  if (line >= lines.size()) return "";
  if (!lines[line].fault.empty()) return lines[line].fault;
  return lines[line].label.empty() ? lines[line].note : "";
}

}  // namespace kumiko::ui
