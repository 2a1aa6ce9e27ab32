#pragma once

#include <cstddef>

#include "ui/model/editor/text_buffer.hpp"
#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// A text grid says where the lines and columns of a scrolled text fall on the screen.
class TextGrid {
 public:
  static constexpr float kMargin = 8;

  TextGrid(const TextBuffer& buffer, Font font, const Rect& pane, std::size_t gutter_cells,
           const ScrollState& scroll);

  [[nodiscard]] Font font() const { return font_; }
  [[nodiscard]] float cell_width() const { return cell_width_; }
  [[nodiscard]] float line_height() const { return line_height_; }
  [[nodiscard]] const Rect& gutter() const { return gutter_; }
  /// The pane without its gutter.
  [[nodiscard]] const Rect& page() const { return page_; }

  /// Positions within the whole content, whatever the scrolling.
  [[nodiscard]] double content_x(std::size_t column) const;
  [[nodiscard]] double content_y(std::size_t line) const;
  [[nodiscard]] double content_height() const { return content_y(buffer_.line_count()) + kMargin; }
  /// Wide enough for the lines in view; the others are never measured.
  [[nodiscard]] double content_width() const;

  [[nodiscard]] std::size_t first_line() const { return line_under(page_.top); }
  [[nodiscard]] std::size_t end_line() const;
  [[nodiscard]] std::size_t first_column() const { return column_under(page_.left); }
  [[nodiscard]] std::size_t end_column() const { return column_under(page_.right) + 1; }
  [[nodiscard]] std::size_t whole_lines() const;
  [[nodiscard]] std::size_t whole_columns() const;

  /// The screen rectangle of some columns of a line, cut off a little outside the page.
  [[nodiscard]] Rect cells(std::size_t line, std::size_t from, std::size_t to) const;
  /// The place between two characters that is nearest to a point.
  [[nodiscard]] std::size_t offset_near(ImVec2 point) const;

 private:
  [[nodiscard]] std::size_t line_under(float y) const;
  [[nodiscard]] std::size_t column_under(float x) const;

  const TextBuffer& buffer_;
  const ScrollState& scroll_;
  Font font_;
  float cell_width_;
  float line_height_;
  Rect gutter_;
  Rect page_;
};

}  // namespace kumiko::ui
