#include "ui/panels/text/text_grid.hpp"

#include <cmath>
#include <string>

#include "ui/model/editor/characters.hpp"
#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

constexpr float kLineSpacing = 1.15F;
constexpr float kLeftMargin = 12;
/// Keeps the end of a line clear of the scroll bar.
constexpr float kRightMargin = 16;

std::size_t whole_steps(double length, double step) {
  return static_cast<std::size_t>(std::max(0.0, length / step));
}

}  // namespace

TextGrid::TextGrid(const TextBuffer& buffer, Font font, const Rect& pane, std::size_t gutter_cells,
                   const ScrollState& scroll)
    : buffer_(buffer),
      scroll_(scroll),
      font_(font),
      cell_width_(snap(font.face->GetFontBaked(font.size)->GetCharAdvance('0'))),
      line_height_(snap(std::round(font.size * kLineSpacing))),
      page_(pane) {
  gutter_ =
      page_.cut_left(gutter_cells > 0 ? (static_cast<float>(gutter_cells) * cell_width_) + 4 : 0);
}

double TextGrid::content_x(std::size_t column) const {
  return kLeftMargin + static_cast<double>(column) * cell_width_;
}

double TextGrid::content_y(std::size_t line) const {
  return kMargin + static_cast<double>(line) * line_height_;
}

double TextGrid::content_width() const {
  std::size_t widest = 0;
  for (std::size_t line = first_line(); line < end_line(); ++line) {
    const std::string_view text = buffer_.line(line);
    widest = std::max(widest, column_of(text, text.size()));
  }
  return content_x(widest) + kRightMargin;
}

std::size_t TextGrid::end_line() const {
  return std::min(buffer_.line_count(), line_under(page_.bottom) + 1);
}

std::size_t TextGrid::whole_lines() const { return whole_steps(page_.height(), line_height_); }

std::size_t TextGrid::whole_columns() const {
  return whole_steps(page_.width() - kLeftMargin - kRightMargin, cell_width_);
}

Rect TextGrid::cells(std::size_t line, std::size_t from, std::size_t to) const {
  const auto screen_x = [&](std::size_t column) {
    const double x = std::clamp<double>(content_x(column) - std::round(scroll_.x.offset),
                                        -2 * cell_width_, page_.width() + 2 * cell_width_);
    return page_.left + static_cast<float>(x);
  };
  const float top = snap(page_.top + static_cast<float>(content_y(line) - scroll_.y.offset));
  return {screen_x(from), top, screen_x(to), top + line_height_};
}

std::size_t TextGrid::offset_near(ImVec2 point) const {
  return buffer_.offset_at(line_under(point.y), column_under(point.x + cell_width_ / 2));
}

std::size_t TextGrid::line_under(float y) const {
  return whole_steps(scroll_.y.offset + y - page_.top - kMargin, line_height_);
}

std::size_t TextGrid::column_under(float x) const {
  return whole_steps(scroll_.x.offset + x - page_.left - kLeftMargin, cell_width_);
}

}  // namespace kumiko::ui
