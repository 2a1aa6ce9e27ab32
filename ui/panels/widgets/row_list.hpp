#pragma once

#include <cmath>
#include <utility>

#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"

namespace kumiko::ui {

/// A row list is rows of equal height in the results, of which only those in sight are ever looked
/// at.
class RowList {
 public:
  RowList(Frame& frame, ScrollState& scroll, const Rect& view, std::size_t count)
      : scroll_(scroll),
        view_(view),
        count_(count),
        height_(snap(std::round(frame.code_font().size * 1.42F))) {
    const auto [presses, motion] = frame.model.scroll_keys();
    const auto times =
        static_cast<double>(presses - std::exchange(frame.view.scroll_keys_seen, presses));
    if (times > 0) follow_key(motion, times);
    scroll.y.offset =
        std::clamp(scroll.y.offset, 0.0, std::max(0.0, content_height() - view.height()));
  }

  [[nodiscard]] float row_height() const { return height_; }
  [[nodiscard]] double content_height() const { return static_cast<double>(count_) * height_ + 12; }
  [[nodiscard]] std::size_t first() const {
    return static_cast<std::size_t>(scroll_.y.offset / height_);
  }
  [[nodiscard]] std::size_t end() const {
    return std::min(count_,
                    static_cast<std::size_t>((scroll_.y.offset + view_.height()) / height_) + 1);
  }
  [[nodiscard]] Rect row(std::size_t index) const {
    const float top =
        view_.top + static_cast<float>(static_cast<double>(index) * height_ - scroll_.y.offset);
    return {view_.left, top, view_.right, top + height_};
  }

 private:
  void follow_key(Motion motion, double times) {
    const double page = view_.height() - 2 * height_;
    switch (motion) {
      case Motion::Up: scroll_.y.offset -= times * height_; break;
      case Motion::Down: scroll_.y.offset += times * height_; break;
      case Motion::PageUp: scroll_.y.offset -= times * page; break;
      case Motion::PageDown: scroll_.y.offset += times * page; break;
      case Motion::Left:
      case Motion::WordLeft: scroll_.x.offset -= times * 2 * height_; break;
      case Motion::Right:
      case Motion::WordRight: scroll_.x.offset += times * 2 * height_; break;
      case Motion::LineStart:
      case Motion::TextStart: scroll_.y.offset = 0; break;
      case Motion::LineEnd:
      case Motion::TextEnd: scroll_.y.offset = content_height();
    }
  }

  ScrollState& scroll_;
  Rect view_;
  std::size_t count_;
  float height_;
};

}  // namespace kumiko::ui
