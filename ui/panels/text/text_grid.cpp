#include "ui/panels/text/text_grid.hpp"

#include <algorithm>
#include <cmath>

#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

constexpr float kLineSpacing = 1.15F;
constexpr float kLeftMargin = 8;
/// Keeps the end of a row clear of the scroll bar.
constexpr float kRightMargin = 13;

std::size_t whole_steps(double length, double step) {
  return static_cast<std::size_t>(std::max(0.0, length / step));
}

}  // namespace

TextGrid::TextGrid(const TextBuffer& buffer, const Wrapping& wrapping, Font font, const Rect& pane,
                   std::size_t gutter_cells, const ScrollState& scroll)
    : buffer_(buffer),
      wrapping_(wrapping),
      scroll_(scroll),
      font_(font),
      cell_width_(cell_width_of(font)),
      row_height_(snap(std::round(font.size * kLineSpacing))),
      page_(pane) {
  gutter_ =
      page_.cut_left(gutter_cells > 0 ? (static_cast<float>(gutter_cells) * cell_width_) + 4 : 0);
}

float TextGrid::cell_width_of(Font font) {
  return snap(font.face->GetFontBaked(font.size)->GetCharAdvance('0'));
}

double TextGrid::content_x(std::size_t column) const {
  return kLeftMargin + static_cast<double>(column) * cell_width_;
}

double TextGrid::content_y(std::size_t row) const {
  return kMargin + static_cast<double>(row) * row_height_;
}

std::size_t TextGrid::end_row() const {
  return std::min(wrapping_.rows().size(), row_under(page_.bottom) + 1);
}

bool TextGrid::is_wholly_in_sight(std::size_t line) const {
  return line_y(line) >= scroll_.y.offset - 1 &&
         line_y(line + 1) <= scroll_.y.offset + page_.height() + 1;
}

std::size_t TextGrid::whole_rows() const { return whole_steps(page_.height(), row_height_); }

std::size_t TextGrid::whole_columns() const {
  return std::max<std::size_t>(
      4, whole_steps(page_.width() - kLeftMargin - kRightMargin, cell_width_));
}

Rect TextGrid::cells(std::size_t row, std::size_t from, std::size_t to) const {
  const auto screen_x = [&](std::size_t column) {
    const double x = std::clamp<double>(content_x(column) - std::round(scroll_.x.offset),
                                        -2 * cell_width_, page_.width() + 2 * cell_width_);
    return page_.left + static_cast<float>(x);
  };
  return {screen_x(from), screen_y(row), screen_x(to), screen_y(row) + row_height_};
}

std::optional<Rect> TextGrid::cells_of(TextRange range, std::size_t index) const {
  const TextRow& part = row(index);
  const std::size_t end = part.is_continued ? part.end : part.end + 1;
  if (part.is_padding || range.begin >= end || range.end <= part.begin) return std::nullopt;
  const std::size_t from = part.column_at(buffer_, std::max<std::size_t>(range.begin, part.begin));
  const std::size_t to = part.column_at(buffer_, std::min<std::size_t>(range.end, part.end));
  return cells(index, from, range.end > part.end && !part.is_continued ? to + 1 : to);
}

Rect TextGrid::place_of(std::size_t offset) const {
  const std::size_t index = row_at(wrapping_.rows(), offset);
  const std::size_t column = row(index).column_at(buffer_, offset);
  return cells(index, column, column);
}

Rect TextGrid::line_rect(std::size_t line) const {
  return {gutter_.left, screen_y(wrapping_.first_row(line)), page_.right,
          screen_y(wrapping_.first_row(line + 1))};
}

std::size_t TextGrid::offset_near(ImVec2 point) const {
  const std::size_t index = row_under(point.y);
  if (index >= wrapping_.rows().size()) return buffer_.size();
  return row(index).offset_at(
      buffer_, whole_steps(scroll_.x.offset + point.x + cell_width_ / 2 - page_.left - kLeftMargin,
                           cell_width_));
}

std::size_t TextGrid::row_under(float y) const {
  return whole_steps(scroll_.y.offset + y - page_.top - kMargin, row_height_);
}

float TextGrid::screen_y(std::size_t row) const {
  return snap(page_.top + static_cast<float>(content_y(row) - scroll_.y.offset));
}

}  // namespace kumiko::ui
