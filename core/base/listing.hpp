#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/span.hpp"

namespace kumiko {

/// The exact form of a stage is Kumi's dump, which is made for files. The reading form shows the
/// same structure with less punctuation.
enum class ListingForm : std::uint8_t { Exact, Reading };

struct ListingLine {
  static constexpr std::uint32_t kNoSubject = 0xFFFFFFFF;

  std::uint32_t offset = 0;            ///< Where the line starts in the listing's text.
  Span source;                         ///< The source text that it came from, if any.
  std::uint32_t subject = kNoSubject;  ///< The id of the node or instruction that it shows.
};

/// The text of one stage, with the origin of every line.
class Listing {
 public:
  void add_line(std::size_t depth, std::string_view line, const Span& source = {},
                std::uint32_t subject = ListingLine::kNoSubject) {
    // Without a cap, the indentation of a 10,000-term sum would fill hundreds of megabytes.
    constexpr std::size_t kDeepestIndent = 300;
    lines_.push_back({static_cast<std::uint32_t>(text_.size()), source, subject});
    text_.append(2 * std::min(depth, kDeepestIndent), ' ');
    text_ += line;
    text_ += '\n';
  }

  /// Every line ends in a newline.
  const std::string& text() const { return text_; }
  const std::vector<ListingLine>& lines() const { return lines_; }

  /// The text of one line, without its newline.
  std::string_view line(std::size_t index) const {
    const std::size_t end = index + 1 < lines_.size() ? lines_[index + 1].offset : text_.size();
    return std::string_view(text_).substr(lines_[index].offset, end - lines_[index].offset - 1);
  }

 private:
  std::string text_;
  std::vector<ListingLine> lines_;
};

}  // namespace kumiko
