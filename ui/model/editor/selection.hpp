#pragma once

#include <algorithm>
#include <cstddef>

#include "ui/model/editor/text_buffer.hpp"

namespace kumiko::ui {

/// A selection is the text between an anchor and the caret. The anchor stays put while Shift or a
/// drag moves the caret.
struct Selection {
  std::size_t anchor = 0;
  std::size_t caret = 0;

  static Selection at(std::size_t offset) { return {offset, offset}; }
  [[nodiscard]] TextRange range() const {
    return {std::min(anchor, caret), std::max(anchor, caret)};
  }
  [[nodiscard]] bool empty() const { return anchor == caret; }
  bool operator==(const Selection&) const = default;
};

}  // namespace kumiko::ui
