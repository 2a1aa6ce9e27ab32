#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ui/model/editor/history.hpp"
#include "ui/model/editor/selection.hpp"
#include "ui/model/editor/text_buffer.hpp"
#include "ui/model/editor/wrapping.hpp"

// An editor is a text with a selection and an undo history. It draws nothing.

namespace kumiko::ui {

enum class Motion {
  Left,
  Right,
  WordLeft,
  WordRight,
  Up,
  Down,
  PageUp,
  PageDown,
  LineStart,
  LineEnd,
  TextStart,
  TextEnd,
};

/// What one, two or three clicks select, and what a drag then extends by.
enum class SelectUnit { Character, Word, Line };

/// How much text a view can show at once.
struct Room {
  std::size_t lines = 20;
  std::size_t columns = 48;
  bool wraps = false;  ///< Whether it breaks longer lines into rows.

  bool operator==(const Room&) const = default;
};

/// A text with a selection and a history: all of an editor but its picture.
class Editor {
 public:
  [[nodiscard]] const TextBuffer& buffer() const { return buffer_; }
  [[nodiscard]] const std::string& text() const { return buffer_.text(); }
  [[nodiscard]] Selection selection() const { return selection_; }
  [[nodiscard]] std::string_view selected_text() const { return buffer_.slice(selection_.range()); }
  [[nodiscard]] const History& history() const { return history_; }

  /// Changes whenever the view should scroll to the caret.
  [[nodiscard]] std::uint64_t reveal_count() const { return reveal_count_; }
  [[nodiscard]] Room room() const { return room_; }
  void set_room(Room room) { room_ = room; }

  void move(Motion motion, bool extend);
  void select(Selection selection);
  void select_all();
  /// The line that the caret is on, with its line break.
  [[nodiscard]] TextRange caret_line() const;
  /// A press of the mouse button at `offset`.
  void point_at(std::size_t offset, SelectUnit unit);
  /// A drag, or a click with Shift held.
  void extend_to(std::size_t offset);

  /// Text from the keyboard. A typed `end` or closing bracket lines up with its block.
  void type(std::string_view typed);
  void paste(std::string_view pasted);
  void break_line();
  /// Erases the selection or, if there is none, what `motion` passes over.
  void erase(Motion motion);
  void indent();
  void outdent();
  /// Comments the selected lines out, or back in if they all are.
  void toggle_comment(std::string_view mark = "#");
  void undo();
  void redo();

  /// Each of these is one step that can be undone.
  void replace(TextRange range, std::string_view text);
  void replace_all(std::string_view text);
  /// Starts afresh, with no history, and leaves the view where it is.
  void reset(std::string_view text);

 private:
  [[nodiscard]] std::size_t destination(Motion motion) const;
  [[nodiscard]] std::vector<TextRow> rows_of(std::size_t line) const;
  [[nodiscard]] std::size_t caret_column() const;
  [[nodiscard]] std::size_t rows_away(std::ptrdiff_t distance) const;
  [[nodiscard]] TextRange unit_at(std::size_t offset) const;
  /// A change within one line.
  struct LineChange {
    std::size_t at = 0;
    std::size_t removed = 0;
    std::string_view added;
  };
  [[nodiscard]] std::pair<std::size_t, std::size_t> selected_lines() const;
  void change_lines(const std::function<LineChange(std::string_view line)>& change_of);
  void place(Selection selection);
  void insert(TextRange range, std::string inserted, Edit::Kind kind);
  void change(TextRange range, std::string inserted, Selection after,
              Edit::Kind kind = Edit::Kind::Other);

  TextBuffer buffer_;
  History history_;
  Selection selection_;
  /// The column that Up and Down aim for, kept while they cross shorter lines.
  std::optional<std::size_t> goal_column_;
  /// What the last press selected, which stays selected whichever way the drag goes.
  TextRange drag_origin_;
  SelectUnit drag_unit_ = SelectUnit::Character;
  Room room_;
  std::uint64_t reveal_count_ = 0;
};

}  // namespace kumiko::ui
