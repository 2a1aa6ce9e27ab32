#include "ui/model/editor/text_buffer.hpp"

#include <algorithm>

#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {

std::string_view TextBuffer::slice(TextRange range) const {
  return std::string_view(text_).substr(range.begin, range.size());
}

std::size_t TextBuffer::line_at(std::size_t offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<std::size_t>(next - line_starts_.begin()) - 1;
}

TextRange TextBuffer::line_range(std::size_t line) const {
  return {line_starts_[line], line + 1 < line_count() ? line_starts_[line + 1] - 1 : size()};
}

std::size_t TextBuffer::column_at(std::size_t offset) const {
  const TextRange range = line_range(line_at(offset));
  return column_of(slice(range), offset - range.begin);
}

std::size_t TextBuffer::offset_at(std::size_t line, std::size_t column) const {
  if (line >= line_count()) return size();
  const TextRange range = line_range(line);
  return range.begin + offset_of_column(slice(range), column);
}

void TextBuffer::replace(TextRange range, std::string_view replacement) {
  std::vector<std::size_t> added;
  for (std::size_t at = replacement.find('\n'); at != std::string_view::npos;
       at = replacement.find('\n', at + 1)) {
    added.push_back(range.begin + at + 1);
  }
  const auto first = std::upper_bound(line_starts_.begin(), line_starts_.end(), range.begin);
  const auto last = std::upper_bound(first, line_starts_.end(), range.end);
  for (auto start = last; start != line_starts_.end(); ++start) {
    *start = *start - range.size() + replacement.size();
  }
  line_starts_.insert(line_starts_.erase(first, last), added.begin(), added.end());
  text_.replace(range.begin, range.size(), replacement);
  static std::uint64_t latest = 0;
  revision_ = ++latest;
}

}  // namespace kumiko::ui
