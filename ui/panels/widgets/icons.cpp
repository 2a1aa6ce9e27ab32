#include "ui/panels/widgets/icons.hpp"

#include <cmath>
#include <initializer_list>
#include <numbers>

namespace kumiko::ui {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

ImVec2 polar(float radius, float turns) {
  return {radius * std::cos(turns * kTurn), radius * std::sin(turns * kTurn)};
}

/// Draws in coordinates whose origin is the icon's centre.
class Pen {
 public:
  // The half pixel puts level and upright strokes on one row of pixels instead of two.
  Pen(ImVec2 centre, Colour colour)
      : centre_(std::floor(centre.x) + 0.5F, std::floor(centre.y) + 0.5F), colour_(colour) {}

  void line(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) canvas_->PathLineTo(place(point));
    stroke();
  }
  void arc(ImVec2 centre, float radius, float from_turns, float to_turns) const {
    canvas_->PathArcTo(place(centre), radius, from_turns * kTurn, to_turns * kTurn, 24);
    stroke();
  }
  void dot(ImVec2 centre) const { canvas_->AddCircleFilled(place(centre), 1.4F, colour_, 8); }

 private:
  [[nodiscard]] ImVec2 place(ImVec2 point) const {
    return {centre_.x + point.x, centre_.y + point.y};
  }
  void stroke() const { canvas_->PathStroke(colour_, ImDrawFlags_None, 1.25F); }

  ImDrawList* canvas_ = ImGui::GetWindowDrawList();
  ImVec2 centre_;
  Colour colour_;
};

/// The simplest kumiko lattice: a hexagon of six triangles.
void draw_logo(const Pen& pen) {
  for (int side = 0; side < 6; ++side) {
    const float turns = 0.25F + static_cast<float>(side) / 6;
    pen.line({{0, 0}, polar(11, turns), polar(11, turns + 1.0F / 6)});
    pen.line({polar(5.5F, turns), polar(5.5F, turns + 1.0F / 6)});
  }
}

void draw_sun(const Pen& pen) {
  pen.arc({0, 0}, 3, 0, 1);
  for (int ray = 0; ray < 8; ++ray) {
    const float turns = static_cast<float>(ray) / 8;
    pen.line({polar(5.2F, turns), polar(7.4F, turns)});
  }
}

void draw_text_size(const Pen& pen, bool larger) {
  pen.line({{-8, 5.5F}, {-4, -5}, {0, 5.5F}});
  pen.line({{-6.5F, 2}, {-1.5F, 2}});
  pen.line({{1.5F, -2}, {8.5F, -2}});
  if (larger) pen.line({{5, -5.5F}, {5, 1.5F}});
}

/// It points right when `side` is 1, and left when it is -1.
void draw_turning_arrow(const Pen& pen, float side) {
  pen.line({{3 * side, -5}, {6 * side, -2}, {3 * side, 1}});
  pen.line({{6 * side, -2}, {-2 * side, -2}});
  pen.arc({-2 * side, 1.5F}, 3.5F, 0.25F * side, 0.25F * side + 0.5F);
  pen.line({{-2 * side, 5}, {side, 5}});
}

/// Two corners, which point away from each other or towards each other.
void draw_corners(const Pen& pen, bool point_outwards) {
  for (const float side : {-1.0F, 1.0F}) {
    const float tip = (point_outwards ? 5.0F : 1.5F) * side;
    const float end = (point_outwards ? 1.0F : 5.5F) * side;
    pen.line({{end, -tip}, {tip, -tip}, {tip, -end}});
    pen.line({{1.5F * side, -1.5F * side}, {5 * side, -5 * side}});
  }
}

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, Colour colour) {
  const Pen pen(centre, colour);
  switch (icon) {
    case Icon::Logo: return draw_logo(pen);
    case Icon::ChevronDown: return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::ChevronRight: return pen.line({{-1.5F, -3}, {1.5F, 0}, {-1.5F, 3}});
    case Icon::ChevronUp: return pen.line({{-4, 2}, {0, -2}, {4, 2}});
    case Icon::Help:
      pen.arc({0, 0}, 7, 0, 1);
      pen.arc({0, -1.8F}, 2.2F, 0.5F, 1.25F);
      pen.line({{0, 0.2F}, {0, 1.8F}});
      return pen.line({{0, 3}, {0, 4.4F}});
    case Icon::More:
      for (const float x : {-5.0F, 0.0F, 5.0F}) pen.dot({x, 0});
      return;
    case Icon::Close: pen.line({{-4, -4}, {4, 4}}); return pen.line({{-4, 4}, {4, -4}});
    case Icon::Plus: pen.line({{-4.5F, 0}, {4.5F, 0}}); return pen.line({{0, -4.5F}, {0, 4.5F}});
    case Icon::Next: return pen.line({{-2.5F, -5}, {2.5F, 0}, {-2.5F, 5}});
    case Icon::Previous: return pen.line({{2.5F, -5}, {-2.5F, 0}, {2.5F, 5}});
    case Icon::Download:
      pen.line({{0, -6}, {0, 2}});
      pen.line({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}});
      return pen.line({{-6, 3}, {-6, 6}, {6, 6}, {6, 3}});
    case Icon::Present:
      pen.line({{0, 3}, {-7, 3}, {-7, -6}, {7, -6}, {7, 3}, {0, 3}});
      return pen.line({{-3, 7}, {0, 3}, {3, 7}});
    case Icon::Step:
      pen.line({{-4, 0}, {-4, -5}, {2.5F, 0}, {-4, 5}, {-4, 0}});
      return pen.line({{5, -5.5F}, {5, 5.5F}});
    case Icon::Reset:
      pen.arc({0, 0}, 5.5F, 0.58F, 1.44F);
      return pen.line({{-5, -6.5F}, {-5, -2}, {-0.5F, -2}});
    case Icon::Sliders:
      for (const float side : {-1.0F, 1.0F}) {
        pen.line({{-6.5F, 3 * side}, {6.5F, 3 * side}});
        pen.line({{2 * side, 3 * side - 2.5F}, {2 * side, 3 * side + 2.5F}});
      }
      return;
    case Icon::Check: return pen.line({{-4.5F, 0}, {-1.5F, 3}, {4.5F, -3.5F}});
    case Icon::Copy:
      pen.line({{-2, -2}, {6, -2}, {6, 6}, {-2, 6}, {-2, -2.5F}});
      return pen.line({{-5, 3}, {-5, -5}, {3, -5}});
    case Icon::Undo: return draw_turning_arrow(pen, -1);
    case Icon::Redo: return draw_turning_arrow(pen, 1);
    case Icon::Maximize: return draw_corners(pen, true);
    case Icon::Restore: return draw_corners(pen, false);
    case Icon::Pin:
      pen.line({{-4, -6}, {4, -6}});
      pen.line({{-2.5F, -6}, {-2.5F, -1}, {-5, 2}, {5, 2}, {2.5F, -1}, {2.5F, -6}});
      return pen.line({{0, 2}, {0, 7}});
    case Icon::Sun: return draw_sun(pen);
    case Icon::Moon:
      pen.arc({0, 0}, 6.5F, 0, 0.75F);
      return pen.arc({3.25F, -3.25F}, 4.6F, 0.125F, 0.625F);
    case Icon::SmallerText: return draw_text_size(pen, false);
    case Icon::LargerText: return draw_text_size(pen, true);
    case Icon::Alert:
      pen.arc({0, 0}, 6, 0, 1);
      pen.line({{0, -3.5F}, {0, 0.8F}});
      return pen.line({{0, 2}, {0, 3.5F}});
  }
}

}  // namespace kumiko::ui
