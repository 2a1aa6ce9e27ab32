#pragma once

#include <imgui.h>

#include <algorithm>

namespace kumiko::ui {

/// A rect is a part of the screen. Panels are laid out by cutting strips off the sides of one.
struct Rect {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  static Rect around(ImVec2 centre, float width, float height) {
    return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2,
            centre.y + height / 2};
  }

  [[nodiscard]] float width() const { return right - left; }
  [[nodiscard]] float height() const { return bottom - top; }
  [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
  [[nodiscard]] ImVec2 min() const { return {left, top}; }
  [[nodiscard]] ImVec2 max() const { return {right, bottom}; }
  [[nodiscard]] ImVec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] Rect inset(float x, float y) const {
    return {left + x, top + y, right - x, bottom - y};
  }
  [[nodiscard]] bool contains(const Rect& other) const {
    return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
  }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  Rect cut_left(float length) {
    const Rect strip{left, top, std::min(left + length, right), bottom};
    left = strip.right;
    return strip;
  }
  Rect cut_right(float length) {
    const Rect strip{std::max(right - length, left), top, right, bottom};
    right = strip.left;
    return strip;
  }
  Rect cut_top(float length) {
    const Rect strip{left, top, right, std::min(top + length, bottom)};
    top = strip.bottom;
    return strip;
  }
  Rect cut_bottom(float length) {
    const Rect strip{left, std::max(bottom - length, top), right, bottom};
    bottom = strip.top;
    return strip;
  }
};

}  // namespace kumiko::ui
