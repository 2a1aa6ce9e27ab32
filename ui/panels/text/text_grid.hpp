#pragma once

#include <optional>

#include "ui/model/editor/wrapping.hpp"
#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// A text grid says where the rows and columns of a scrolled text fall on the screen.
class TextGrid {
 public:
  static constexpr float kMargin = 6;

  /// The wrapping may be filled in afterwards, for the width that `whole_columns` gives.
  TextGrid(const TextBuffer& buffer, const Wrapping& wrapping, Font font, const Rect& pane,
           std::size_t gutter_cells, const ScrollState& scroll);

  static float cell_width_of(Font font);

  [[nodiscard]] const TextBuffer& buffer() const { return buffer_; }
  [[nodiscard]] const Wrapping& wrapping() const { return wrapping_; }
  [[nodiscard]] const TextRow& row(std::size_t index) const { return wrapping_.rows()[index]; }
  [[nodiscard]] Font font() const { return font_; }
  [[nodiscard]] float cell_width() const { return cell_width_; }
  [[nodiscard]] float row_height() const { return row_height_; }
  [[nodiscard]] const Rect& gutter() const { return gutter_; }
  /// The pane without its gutter.
  [[nodiscard]] const Rect& page() const { return page_; }

  /// Positions within the whole content, whatever the scrolling.
  [[nodiscard]] double content_x(std::size_t column) const;
  [[nodiscard]] double content_y(std::size_t row) const;
  [[nodiscard]] double line_y(std::size_t line) const {
    return content_y(wrapping_.first_row(line));
  }
  [[nodiscard]] double content_height() const {
    return content_y(wrapping_.rows().size()) + kMargin;
  }

  /// The rows and the lines that are at least partly in sight.
  [[nodiscard]] std::size_t first_row() const {
    return std::min(row_under(page_.top), end_row() - 1);
  }
  [[nodiscard]] std::size_t end_row() const;
  [[nodiscard]] std::size_t first_line() const { return row(first_row()).line; }
  [[nodiscard]] std::size_t end_line() const { return row(end_row() - 1).line + 1; }
  [[nodiscard]] bool is_wholly_in_sight(std::size_t line) const;
  [[nodiscard]] std::size_t whole_rows() const;
  [[nodiscard]] std::size_t whole_columns() const;

  /// The screen rectangle of some columns of a row, cut off a little outside the page.
  [[nodiscard]] Rect cells(std::size_t row, std::size_t from, std::size_t to) const;
  /// The cells of a row that a range covers, if any. A line break takes one cell.
  [[nodiscard]] std::optional<Rect> cells_of(TextRange range, std::size_t index) const;
  /// The empty rectangle before a character.
  [[nodiscard]] Rect place_of(std::size_t offset) const;
  /// All the rows of a line, with the gutter.
  [[nodiscard]] Rect line_rect(std::size_t line) const;
  /// The place between two characters that is nearest to a point.
  [[nodiscard]] std::size_t offset_near(ImVec2 point) const;

 private:
  [[nodiscard]] std::size_t row_under(float y) const;
  [[nodiscard]] float screen_y(std::size_t row) const;

  const TextBuffer& buffer_;
  const Wrapping& wrapping_;
  const ScrollState& scroll_;
  Font font_;
  float cell_width_;
  float row_height_;
  Rect gutter_;
  Rect page_;
};

}  // namespace kumiko::ui
