#include "ui/cli/text_diff.hpp"

#include <fmt/format.h>

#include <vector>

namespace kumiko::cli {
namespace {

constexpr std::size_t kContext = 2;
constexpr std::size_t kMostLinesShown = 40;
/// A longer change would not be shown to its end anyway.
constexpr std::size_t kLongestChange = 200;

class Differ {
 public:
  Differ(const Listing& recorded, const Listing& actual) : recorded_(recorded), actual_(actual) {}

  std::optional<TextDiff> run() {
    skip_equal_lines();
    if (is_done()) return std::nullopt;
    TextDiff diff{.first_line = old_};
    while (!is_done() && shown_.size() <= kMostLinesShown) {
      show_change();
      skip_equal_lines();
    }
    if (shown_.size() > kMostLinesShown) {
      shown_.resize(kMostLinesShown);
      shown_.emplace_back("        ... and more");
    }
    for (const std::string& line : shown_) diff.text += line + "\n";
    return diff;
  }

 private:
  bool is_done() const {
    return old_ >= recorded_.lines().size() && new_ >= actual_.lines().size();
  }

  bool are_equal(std::size_t old_line, std::size_t new_line) const {
    return old_line < recorded_.lines().size() && new_line < actual_.lines().size() &&
           recorded_.line(old_line) == actual_.line(new_line);
  }

  void show_recorded(char sign, std::size_t line) {
    shown_.push_back(fmt::format("{:>5} {} {}", line + 1, sign, recorded_.line(line)));
  }

  void skip_equal_lines() {
    const std::size_t start = old_;
    for (; are_equal(old_, new_); ++old_) ++new_;
    const std::size_t after_change = shown_.empty() ? 0 : kContext;
    const std::size_t before_change = is_done() ? 0 : kContext;
    for (std::size_t line = start; line < old_; ++line) {
      if (line < start + after_change || line + before_change >= old_) {
        show_recorded(' ', line);
      } else if (line == start + after_change && after_change > 0 && before_change > 0) {
        shown_.emplace_back("        ...");
      }
    }
  }

  /// The fewest lines to remove and add, after which the two agree again.
  std::pair<std::size_t, std::size_t> shortest_change() const {
    for (std::size_t total = 1; total < kLongestChange; ++total)
      for (std::size_t removed = 0; removed <= total; ++removed)
        if (are_equal(old_ + removed, new_ + total - removed)) return {removed, total - removed};
    return {std::min(recorded_.lines().size() - old_, kMostLinesShown / 2),
            std::min(actual_.lines().size() - new_, kMostLinesShown / 2)};
  }

  void show_change() {
    const auto [removed, added] = shortest_change();
    for (std::size_t i = 0; i < removed; ++i) show_recorded('-', old_++);
    for (std::size_t i = 0; i < added; ++i)
      shown_.push_back(fmt::format("      + {}", actual_.line(new_++)));
  }

  const Listing& recorded_;
  const Listing& actual_;
  std::size_t old_ = 0;
  std::size_t new_ = 0;
  std::vector<std::string> shown_;
};

}  // namespace

std::optional<TextDiff> text_diff(const Listing& recorded, const Listing& actual) {
  return Differ(recorded, actual).run();
}

}  // namespace kumiko::cli
