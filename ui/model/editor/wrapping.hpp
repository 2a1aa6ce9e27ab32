#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ui/model/editor/text_buffer.hpp"

namespace kumiko::ui {

// Wrapping breaks long lines into rows that fit a width.

/// A row is the part of a line that stands at one height on the screen.
struct TextRow {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t line = 0;
  std::uint16_t indent = 0;  ///< In columns. A row that continues a line starts further right.
  bool is_continued = false;
  bool is_padding = false;  ///< It only keeps two texts level, and holds nothing.

  [[nodiscard]] TextRange range() const { return {begin, end}; }
  /// The screen column of an offset in this row.
  [[nodiscard]] std::size_t column_at(const TextBuffer& buffer, std::size_t offset) const;
  /// The offset at a screen column, or else the nearest in this row.
  [[nodiscard]] std::size_t offset_at(const TextBuffer& buffer, std::size_t column) const;
};

/// Adds the rows of one line. It breaks before two spaces if it can, since they set off a type or
/// a note, and otherwise after a space or punctuation.
void wrap_line(const TextBuffer& buffer, std::size_t line, std::size_t columns,
               std::vector<TextRow>& rows);

/// The row that holds an offset. One at a break belongs to the row after it.
std::size_t row_at(std::span<const TextRow> rows, std::size_t offset);

/// The rows of a whole text.
class Wrapping {
 public:
  Wrapping() = default;
  Wrapping(const TextBuffer& buffer, std::size_t columns);

  /// Pads two texts of as many lines, so that each line starts at the same row in both.
  static void make_level(Wrapping& left, Wrapping& right);

  [[nodiscard]] const std::vector<TextRow>& rows() const { return rows_; }
  /// For the line after the last, this is the number of rows.
  [[nodiscard]] std::size_t first_row(std::size_t line) const;

 private:
  std::vector<TextRow> rows_;
};

}  // namespace kumiko::ui
