// The half of the editor that moves the caret and changes no text.

#include <algorithm>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/editor.hpp"
#include "ui/model/editor/indentation.hpp"
#include "ui/model/editor/words.hpp"

namespace kumiko::ui {
namespace {

bool is_vertical(Motion motion) {
  return motion == Motion::Up || motion == Motion::Down || motion == Motion::PageUp ||
         motion == Motion::PageDown;
}

}  // namespace

void Editor::move(Motion motion, bool extend) {
  std::size_t caret = destination(motion);
  if (!extend && !selection_.empty()) {
    if (motion == Motion::Left) caret = selection_.range().begin;
    if (motion == Motion::Right) caret = selection_.range().end;
  }
  const std::size_t goal = is_vertical(motion) ? goal_column_.value_or(caret_column()) : 0;
  select({extend ? selection_.anchor : caret, caret});
  if (is_vertical(motion)) goal_column_ = goal;
}

void Editor::select(Selection selection) {
  place({std::min(selection.anchor, buffer_.size()), std::min(selection.caret, buffer_.size())});
  history_.end_run();
  ++reveal_count_;
}

void Editor::select_all() {
  place({0, buffer_.size()});
  history_.end_run();
}

TextRange Editor::caret_line() const {
  const TextRange line = buffer_.line_range(buffer_.line_at(selection_.caret));
  return {line.begin, std::min(line.end + 1, buffer_.size())};
}

void Editor::point_at(std::size_t offset, SelectUnit unit) {
  drag_unit_ = unit;
  const TextRange range = unit_at(offset);
  place({range.begin, range.end});
  history_.end_run();
  // `place` forgets the drag, but this one has only just begun.
  drag_origin_ = range;
  drag_unit_ = unit;
}

void Editor::extend_to(std::size_t offset) {
  const TextRange range = unit_at(offset);
  selection_ = range.begin < drag_origin_.begin
                   ? Selection{drag_origin_.end, range.begin}
                   : Selection{drag_origin_.begin, std::max(range.end, drag_origin_.end)};
  goal_column_.reset();
  history_.end_run();
}

void Editor::place(Selection selection) {
  selection_ = selection;
  goal_column_.reset();
  drag_origin_ = {selection.anchor, selection.anchor};
  drag_unit_ = SelectUnit::Character;
}

TextRange Editor::unit_at(std::size_t offset) const {
  offset = std::min(offset, buffer_.size());
  if (drag_unit_ == SelectUnit::Character) return {offset, offset};
  if (drag_unit_ == SelectUnit::Word) return word_around(text(), offset);
  const TextRange line = buffer_.line_range(buffer_.line_at(offset));
  return {line.begin, std::min(line.end + 1, buffer_.size())};
}

std::size_t Editor::destination(Motion motion) const {
  const std::size_t caret = selection_.caret;
  const TextRange line = buffer_.line_range(buffer_.line_at(caret));
  const auto page = static_cast<std::ptrdiff_t>(room_.lines);
  switch (motion) {
    case Motion::Left: return previous_character(text(), caret);
    case Motion::Right:
      return caret < buffer_.size() ? caret + character_at(text(), caret).size : caret;
    case Motion::WordLeft: return word_left(text(), caret);
    case Motion::WordRight: return word_right(text(), caret);
    case Motion::Up: return rows_away(-1);
    case Motion::Down: return rows_away(1);
    case Motion::PageUp: return rows_away(-page);
    case Motion::PageDown: return rows_away(page);
    case Motion::LineStart: {
      const std::size_t first_word = line.begin + indentation_of(buffer_.slice(line)).size();
      return caret == first_word ? line.begin : first_word;
    }
    case Motion::LineEnd: return line.end;
    case Motion::TextStart: return 0;
    case Motion::TextEnd: break;
  }
  return buffer_.size();
}

std::vector<TextRow> Editor::rows_of(std::size_t line) const {
  std::vector<TextRow> rows;
  wrap_line(buffer_, line, room_.wraps ? room_.columns : SIZE_MAX, rows);
  return rows;
}

std::size_t Editor::caret_column() const {
  const std::vector<TextRow> rows = rows_of(buffer_.line_at(selection_.caret));
  return rows[row_at(rows, selection_.caret)].column_at(buffer_, selection_.caret);
}

std::size_t Editor::rows_away(std::ptrdiff_t distance) const {
  std::size_t line = buffer_.line_at(selection_.caret);
  std::vector<TextRow> rows = rows_of(line);
  std::ptrdiff_t row = static_cast<std::ptrdiff_t>(row_at(rows, selection_.caret)) + distance;
  while (row < 0) {
    if (line == 0) return 0;
    rows = rows_of(--line);
    row += std::ssize(rows);
  }
  while (row >= std::ssize(rows)) {
    if (++line == buffer_.line_count()) return buffer_.size();
    row -= std::ssize(rows);
    rows = rows_of(line);
  }
  return rows[static_cast<std::size_t>(row)].offset_at(buffer_,
                                                       goal_column_.value_or(caret_column()));
}

}  // namespace kumiko::ui
