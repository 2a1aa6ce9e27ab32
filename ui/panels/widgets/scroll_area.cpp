#include "ui/panels/widgets/scroll_area.hpp"

#include <utility>

#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

/// SDL reports a browser's 100 pixels as one notch, so this makes content follow a trackpad.
constexpr float kPixelsPerNotch = 100;
constexpr float kTrackWidth = 12;
constexpr double kShortestThumb = 28;

}  // namespace

ImVec2 scroll_input() {
  const ImGuiIO& io = ImGui::GetIO();
  if (pointer_is_finger() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    return {-io.MouseDelta.x, -io.MouseDelta.y};
  }
  ImVec2 wheel{-io.MouseWheelH * kPixelsPerNotch, -io.MouseWheel * kPixelsPerNotch};
  if (io.KeyShift && wheel.x == 0) std::swap(wheel.x, wheel.y);
  return wheel;
}

double ScrollArea::Axis::scroll_to(double offset) const {
  const double before = std::exchange(state.offset, std::clamp(offset, 0.0, limit()));
  return state.offset - before;
}

double ScrollArea::Axis::thumb_length() const {
  return std::max(view * view / content, std::min(kShortestThumb, view / 2));
}

double ScrollArea::Axis::thumb_start() const {
  return (view - thumb_length()) * state.offset / limit();
}

ScrollArea::ScrollArea(Frame& frame, ScrollState& state, const Rect& view, double content_width,
                       double content_height)
    : frame_(frame),
      view_(view),
      x_{state.x, view.width(), content_width, false},
      y_{state.y, view.height(), content_height, true} {
  x_.scroll_to(state.x.offset);
  y_.scroll_to(state.y.offset);
}

void ScrollArea::reveal(const Axis& axis, double from, double to) {
  axis.scroll_to(std::min(std::max(axis.state.offset, to - axis.view), from));
}

bool ScrollArea::has_pointer() const {
  // A swipe belongs to the pane where it began.
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 pointer = pointer_is_finger() ? io.MouseClickedPos[0] : io.MousePos;
  return view_.overlaps(Rect::around(pointer, 1, 1));
}

void ScrollArea::follow_pointer_sideways() {
  if (!has_pointer()) return;
  const ImVec2 movement = std::exchange(frame_.unused_scroll, {});
  x_.scroll_to(x_.state.offset + movement.x + (pointer_is_finger() ? 0 : movement.y));
}

void ScrollArea::follow_pointer() {
  frame_.view.scrollables.push_back({view_, x_.state.offset > 0,
                                     x_.state.offset<x_.limit(), y_.state.offset> 0,
                                     y_.state.offset < y_.limit()});
  if (!has_pointer()) return;
  ImVec2& unused = frame_.unused_scroll;
  unused.x -= static_cast<float>(x_.scroll_to(x_.state.offset + unused.x));
  unused.y -= static_cast<float>(y_.scroll_to(y_.state.offset + unused.y));
}

Rect ScrollArea::track(const Axis& axis) const {
  Rect view = view_;
  return axis.upright ? view.cut_right(kTrackWidth) : view.cut_bottom(kTrackWidth);
}

void ScrollArea::grab_bars() {
  grab_bar(y_);
  grab_bar(x_);
}

void ScrollArea::grab_bar(Axis& axis) {
  if (axis.limit() < 1) return;
  const auto along = [&](ImVec2 point) -> double { return axis.upright ? point.y : point.x; };
  const Interaction bar = interact(frame_, axis.upright ? "y bar" : "x bar", track(axis));
  axis.lit = bar.hovered || bar.held;
  if (!bar.held) return;

  const double content_per_pixel = axis.limit() / (axis.view - axis.thumb_length());
  const double grabbed_at = along(ImGui::GetIO().MouseClickedPos[0]) - along(view_.min());
  if (bar.pressed) {
    const double into_thumb = grabbed_at - axis.thumb_start();
    if (into_thumb < 0 || into_thumb > axis.thumb_length()) {
      axis.scroll_to((grabbed_at - axis.thumb_length() / 2) * content_per_pixel);
    }
    axis.state.offset_at_grab = axis.state.offset;
  }
  const double dragged = along(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0));
  axis.scroll_to(axis.state.offset_at_grab + dragged * content_per_pixel);
}

void ScrollArea::fade_sides(Rect page, Colour background) const {
  constexpr float kFadeWidth = 28;
  const Colour clear = with_opacity(background, 0);
  const auto fade = [](const Rect& side, Colour left, Colour right) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(side.min(), side.max(), left, right, right,
                                                        left);
  };
  if (x_.state.offset >= 1) fade(page.cut_left(kFadeWidth), background, clear);
  if (x_.state.offset <= x_.limit() - 1) fade(page.cut_right(kFadeWidth), clear, background);
}

void ScrollArea::draw_bars() const {
  for (const Axis& axis : {x_, y_}) {
    if (axis.limit() < 1) continue;
    const auto start = static_cast<float>(axis.thumb_start());
    const auto length = static_cast<float>(axis.thumb_length());
    Rect thumb = track(axis);
    if (axis.upright) {
      thumb = {thumb.left, thumb.top + start, thumb.right, thumb.top + start + length};
    } else {
      thumb = {thumb.left + start, thumb.top, thumb.left + start + length, thumb.bottom};
    }
    fill(thumb.inset(3, 3), with_opacity(frame_.palette.muted, axis.lit ? 0.7F : 0.28F), 3);
  }
}

}  // namespace kumiko::ui
