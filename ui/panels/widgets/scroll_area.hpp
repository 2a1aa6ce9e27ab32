#pragma once

#include "ui/panels/widgets/frame.hpp"

// A scroll area lets a pane show content that is larger than it.

namespace kumiko::ui {

/// The wheel's or a finger's movement in this frame, in pixels of content.
ImVec2 scroll_input();

/// Scrolling for one frame of a pane whose content is larger than it. Call `grab_bars` before
/// making the content, so that the bars get the pointer first, and `draw_bars` after.
class ScrollArea {
 public:
  ScrollArea(Frame& frame, ScrollState& state, const Rect& view, double content_width,
             double content_height);

  /// Scrolls as little as brings a stretch of the content into view.
  void reveal_x(double from, double to) { reveal(x_, from, to); }
  void reveal_y(double from, double to) { reveal(y_, from, to); }

  /// Takes as much of the wheel's or a finger's movement as it can use, and leaves the rest to the
  /// area around it.
  void follow_pointer();
  /// For a single row: an ordinary wheel scrolls it too.
  void follow_pointer_sideways();
  /// Lets the bars be dragged.
  void grab_bars();
  void draw_bars() const;
  /// Fades the content of `page` into `background` at each side where there is more.
  void fade_sides(Rect page, Colour background) const;

 private:
  struct Axis {
    ScrollAxis& state;
    double view;
    double content;
    bool upright;
    bool lit = false;

    [[nodiscard]] double limit() const { return std::max(0.0, content - view); }
    /// Returns how far it really moved.
    double scroll_to(double offset) const;
    [[nodiscard]] double thumb_length() const;
    [[nodiscard]] double thumb_start() const;
  };

  static void reveal(const Axis& axis, double from, double to);
  [[nodiscard]] Rect track(const Axis& axis) const;
  [[nodiscard]] bool has_pointer() const;
  void grab_bar(Axis& axis);

  Frame& frame_;
  Rect view_;
  Axis x_;
  Axis y_;
};

}  // namespace kumiko::ui
