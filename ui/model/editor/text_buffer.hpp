#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A text buffer holds an editor's text, and converts between offsets and lines.

namespace kumiko::ui {

/// The bytes from `begin` up to, but not including, `end`.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return begin == end; }
  bool operator==(const TextRange&) const = default;
};

/// Text with an index of its lines. It is one string, because the compiler reads all of it after
/// each keystroke anyway. Offsets are in bytes and lines count from 0.
class TextBuffer {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t size() const { return text_.size(); }
  [[nodiscard]] std::string_view slice(TextRange range) const;

  [[nodiscard]] std::size_t line_count() const { return line_starts_.size(); }
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
  /// A line without its line break.
  [[nodiscard]] TextRange line_range(std::size_t line) const;
  [[nodiscard]] std::string_view line(std::size_t line) const { return slice(line_range(line)); }

  [[nodiscard]] std::size_t column_at(std::size_t offset) const;
  /// The offset at a screen position. Positions outside the text give the nearest inside it.
  [[nodiscard]] std::size_t offset_at(std::size_t line, std::size_t column) const;

  /// New with every change, and never shared by two different texts, so that anything derived from
  /// a text can tell when it is old.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  void replace(TextRange range, std::string_view replacement);

 private:
  std::string text_;
  std::vector<std::size_t> line_starts_{0};
  std::uint64_t revision_ = 0;
};

}  // namespace kumiko::ui
