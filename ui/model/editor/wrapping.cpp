#include "ui/model/editor/wrapping.hpp"

#include <algorithm>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/indentation.hpp"

namespace kumiko::ui {
namespace {

constexpr std::size_t kHangingIndent = 4;

/// Returns how many bytes of `text` go into a row with room for `columns`.
std::size_t bytes_in_row(std::string_view text, std::size_t columns) {
  std::size_t fitting = 0;
  for (std::size_t column = 0; fitting < text.size();) {
    const Character character = character_at(text, fitting);
    column = column_after(character.code, column);
    if (column > columns && fitting > 0) break;
    fitting += character.size;
  }
  if (fitting == text.size()) return fitting;
  // A break must leave the row a good part of its text.
  const std::size_t earliest =
      std::max(fitting / 3, indentation_of(text.substr(0, fitting)).size() + 1);
  const std::string_view row = text.substr(0, fitting);
  if (const std::size_t at = text.substr(0, fitting + 2).rfind("  ");
      at != std::string_view::npos && at >= earliest)
    return at + 2;
  if (text[fitting] == ' ') return fitting + 1;
  for (const char* breaks : {" ", ",([{.:"})
    if (const std::size_t at = row.find_last_of(breaks);
        at != std::string_view::npos && at >= earliest)
      return at + 1;
  return fitting;
}

}  // namespace

std::size_t TextRow::column_at(const TextBuffer& buffer, std::size_t offset) const {
  return indent + column_of(buffer.slice(range()), offset - begin);
}

std::size_t TextRow::offset_at(const TextBuffer& buffer, std::size_t column) const {
  const std::size_t offset =
      begin +
      offset_of_column(buffer.slice(range()), column - std::min<std::size_t>(column, indent));
  return offset == end && is_continued ? previous_character(buffer.text(), offset) : offset;
}

void wrap_line(const TextBuffer& buffer, std::size_t line, std::size_t columns,
               std::vector<TextRow>& rows) {
  const TextRange whole = buffer.line_range(line);
  TextRow row{static_cast<std::uint32_t>(whole.begin), static_cast<std::uint32_t>(whole.end),
              static_cast<std::uint32_t>(line)};
  std::string_view rest = buffer.slice(whole);
  // Only a tab takes more columns than it has bytes.
  if (rest.size() > columns || rest.find('\t') != std::string_view::npos) {
    const std::size_t indent =
        std::min({column_of(rest, indentation_of(rest).size()) + kHangingIndent, columns / 2,
                  std::size_t{UINT16_MAX}});
    for (std::size_t size = bytes_in_row(rest, columns); size < rest.size();
         size = bytes_in_row(rest, columns - indent)) {
      rows.push_back(
          {row.begin, static_cast<std::uint32_t>(row.begin + size), row.line, row.indent, true});
      row.begin = rows.back().end;
      row.indent = static_cast<std::uint16_t>(indent);
      rest.remove_prefix(size);
    }
  }
  rows.push_back(row);
}

std::size_t row_at(std::span<const TextRow> rows, std::size_t offset) {
  auto row = std::ranges::upper_bound(rows, offset, {}, &TextRow::begin) - 1;
  while (row->is_padding) --row;
  return static_cast<std::size_t>(row - rows.begin());
}

Wrapping::Wrapping(const TextBuffer& buffer, std::size_t columns) {
  rows_.reserve(buffer.line_count());
  for (std::size_t line = 0; line < buffer.line_count(); ++line)
    wrap_line(buffer, line, columns, rows_);
}

void Wrapping::make_level(Wrapping& left, Wrapping& right) {
  std::vector<TextRow> lefts;
  std::vector<TextRow> rights;
  const auto take_line = [](std::span<const TextRow>& from, std::vector<TextRow>& to) {
    for (bool goes_on = !from.empty(); goes_on; from = from.subspan(1))
      goes_on = to.emplace_back(from.front()).is_continued;
  };
  std::span<const TextRow> left_rest = left.rows_;
  std::span<const TextRow> right_rest = right.rows_;
  while (!left_rest.empty() || !right_rest.empty()) {
    take_line(left_rest, lefts);
    take_line(right_rest, rights);
    std::vector<TextRow>& shorter = lefts.size() < rights.size() ? lefts : rights;
    const TextRow last = shorter.back();
    shorter.resize(std::max(lefts.size(), rights.size()),
                   {.begin = last.end, .end = last.end, .line = last.line, .is_padding = true});
  }
  left.rows_ = std::move(lefts);
  right.rows_ = std::move(rights);
}

std::size_t Wrapping::first_row(std::size_t line) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(rows_, line, {}, &TextRow::line) -
                                  rows_.begin());
}

}  // namespace kumiko::ui
