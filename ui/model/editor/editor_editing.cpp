// The half of the editor that changes text. Every change goes through `change`.

#include <algorithm>
#include <utility>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/editor.hpp"
#include "ui/model/editor/indentation.hpp"
#include "ui/model/editor/words.hpp"

namespace kumiko::ui {

void Editor::type(std::string_view typed) {
  const TextRange range = selection_.range();
  const std::size_t line = buffer_.line_at(range.begin);
  const TextRange whole = buffer_.line_range(line);
  std::string inserted = normalize_text(typed);
  if (range.end == whole.end) {
    const std::string result = std::string(buffer_.slice({whole.begin, range.begin})) + inserted;
    // Someone who has already moved the line left has said where it belongs.
    if (only_closes_block(result) &&
        indentation_of(result) == expected_indentation(buffer_, line)) {
      insert(whole, std::string(outdented(result)), Edit::Kind::Typing);
      return;
    }
    // The `end` that moved the line left was only the start of a word.
    const std::string_view before = buffer_.slice({whole.begin, range.begin});
    const std::string expected = expected_indentation(buffer_, line);
    if (before.ends_with("end") && only_closes_block(before) && !inserted.empty() &&
        is_word_byte(inserted[0]) && indentation_of(before) == outdented(expected)) {
      insert(whole, expected + "end" + inserted, Edit::Kind::Typing);
      return;
    }
  }
  insert(range, std::move(inserted), Edit::Kind::Typing);
}

void Editor::paste(std::string_view pasted) { replace(selection_.range(), pasted); }

void Editor::break_line() {
  const TextRange range = selection_.range();
  const std::size_t line_start = buffer_.line_range(buffer_.line_at(range.begin)).begin;
  const std::string_view before = buffer_.slice({line_start, range.begin});
  std::string inserted = "\n" + indentation_after(before);
  const Selection after = Selection::at(range.begin + inserted.size());
  // Between a pair of brackets, the closing one gets a line of its own.
  if (opens_block(before) && only_closes_block(buffer_.slice({range.end, range.end + 1}))) {
    inserted.append("\n").append(indentation_of(before));
  }
  change(range, std::move(inserted), after);
}

void Editor::erase(Motion motion) {
  if (!selection_.empty()) {
    insert(selection_.range(), {}, Edit::Kind::Other);
    return;
  }
  insert(Selection{selection_.caret, destination(motion)}.range(), {}, Edit::Kind::Erasing);
}

void Editor::indent() {
  const TextRange range = selection_.range();
  if (range.empty()) {
    const std::size_t past_stop = buffer_.column_at(range.begin) % kIndentUnit.size();
    insert(range, std::string(kIndentUnit.substr(past_stop)), Edit::Kind::Typing);
  } else {
    change_lines([](std::string_view line) {
      return LineChange{0, 0, line.empty() ? "" : kIndentUnit};
    });
  }
}

void Editor::outdent() {
  change_lines([](std::string_view line) {
    return LineChange{0, line.size() - outdented(line).size()};
  });
}

void Editor::toggle_comment(std::string_view mark) {
  const std::string spaced = std::string(mark) + " ";
  const auto is_blank = [](std::string_view line) { return indentation_of(line) == line; };
  const auto [first, last] = selected_lines();
  std::size_t margin = std::string::npos;
  bool are_comments = true;
  for (std::size_t number = first; number <= last; ++number) {
    const std::string_view line = buffer_.line(number);
    if (is_blank(line)) continue;
    margin = std::min(margin, indentation_of(line).size());
    are_comments = are_comments && line.substr(indentation_of(line).size()).starts_with(mark);
  }
  if (margin == std::string::npos) {
    const std::size_t end = buffer_.line_range(first).end;
    return insert({end, end}, spaced, Edit::Kind::Other);
  }
  change_lines([&](std::string_view line) -> LineChange {
    if (is_blank(line)) return {};
    if (!are_comments) return {margin, 0, spaced};
    const std::size_t at = indentation_of(line).size();
    return {at, line.substr(at).starts_with(spaced) ? spaced.size() : mark.size()};
  });
}

std::pair<std::size_t, std::size_t> Editor::selected_lines() const {
  const TextRange range = selection_.range();
  // A selection that ends at the start of a line does not include that line.
  return {buffer_.line_at(range.begin), buffer_.line_at(range.empty() ? range.end : range.end - 1)};
}

void Editor::change_lines(const std::function<LineChange(std::string_view line)>& change_of) {
  const auto [first, last] = selected_lines();
  const TextRange block{buffer_.line_range(first).begin, buffer_.line_range(last).end};
  std::string changed;
  Selection after = selection_;
  for (std::size_t line = first; line <= last; ++line) {
    const std::string_view old_text = buffer_.line(line);
    const LineChange edit = change_of(old_text);
    changed.append(line > first ? "\n" : "").append(old_text.substr(0, edit.at));
    changed.append(edit.added).append(old_text.substr(edit.at + edit.removed));

    const std::size_t start = buffer_.line_range(line).begin + edit.at;
    const auto follow = [&](std::size_t old_offset, std::size_t& offset) {
      if (old_offset <= start) return;
      offset = offset + edit.added.size() - std::min(edit.removed, old_offset - start);
    };
    follow(selection_.anchor, after.anchor);
    follow(selection_.caret, after.caret);
  }
  if (changed != buffer_.slice(block)) change(block, std::move(changed), after);
}

void Editor::undo() {
  const Edit* edit = history_.next_undo();
  if (edit == nullptr) return;
  buffer_.replace({edit->offset, edit->offset + edit->inserted.size()}, edit->removed);
  select(edit->before);
  history_.step_back();
}

void Editor::redo() {
  const Edit* edit = history_.next_redo();
  if (edit == nullptr) return;
  buffer_.replace({edit->offset, edit->offset + edit->removed.size()}, edit->inserted);
  select(edit->after);
  history_.step_forward();
}

void Editor::replace(TextRange range, std::string_view text) {
  insert(range, normalize_text(text), Edit::Kind::Other);
}

void Editor::replace_all(std::string_view text) {
  std::string inserted = normalize_text(text);
  if (inserted != buffer_.text())
    change({0, buffer_.size()}, std::move(inserted), Selection::at(0));
}

void Editor::reset(std::string_view text) {
  buffer_.replace({0, buffer_.size()}, normalize_text(text));
  history_ = History();
  place(Selection::at(0));
}

void Editor::insert(TextRange range, std::string inserted, Edit::Kind kind) {
  const Selection after = Selection::at(range.begin + inserted.size());
  change(range, std::move(inserted), after, kind);
}

void Editor::change(TextRange range, std::string inserted, Selection after, Edit::Kind kind) {
  if (range.empty() && inserted.empty()) return;
  std::string removed(buffer_.slice(range));
  buffer_.replace(range, inserted);
  history_.record({.offset = range.begin,
                   .removed = std::move(removed),
                   .inserted = std::move(inserted),
                   .before = selection_,
                   .after = after,
                   .kind = kind});
  place(after);
  ++reveal_count_;
}

}  // namespace kumiko::ui
