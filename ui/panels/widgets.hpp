#pragma once

#include <optional>
#include <string_view>

#include "ui/panels/frame.hpp"
#include "ui/panels/icons.hpp"

// Where two controls overlap, the one made first gets the pointer.

namespace kumiko::ui {

constexpr float kHeaderHeight = 34;
constexpr float kButtonSize = 28;
constexpr float kPadding = 12;
constexpr float kRounding = 6;

/// A window that is only a surface to draw on.
constexpr ImGuiWindowFlags kBareWindow = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav |
                                         ImGuiWindowFlags_NoScrollWithMouse;

/// Keeps the controls of repeated rows and panes apart.
class ScopedId {
 public:
  explicit ScopedId(std::size_t index) { ImGui::PushID(static_cast<int>(index)); }
  explicit ScopedId(const char* name) { ImGui::PushID(name); }
  ~ScopedId() { ImGui::PopID(); }
  ScopedId(const ScopedId&) = delete;
  ScopedId& operator=(const ScopedId&) = delete;
};

struct Interaction {
  bool hovered = false;
  bool pressed = false;  ///< In this frame.
  bool held = false;
  bool clicked = false;  ///< Released in this frame, and not at the end of a swipe.
};

bool pointer_is_finger();

/// An invisible control, with a tooltip if one is given.
Interaction interact(Frame& frame, const char* id, const Rect& rect, std::string_view tip = {});

/// A control that shades its rectangle under the pointer. Gives whether it was clicked.
bool button_area(Frame& frame, const char* id, const Rect& rect, std::string_view tip = {},
                 float rounding = kRounding);

/// A square button in the middle of `rect`. Its tooltip is also its id.
bool icon_button(Frame& frame, const Rect& rect, Icon icon, const char* tip, bool enabled = true);

/// A line that can be dragged across itself; `line` has no width or no height. Gives the pointer's
/// position along the direction of the drag.
std::optional<float> splitter(Frame& frame, const char* id, const Rect& line);

/// Cuts a header off the top of `pane`, paints it, and gives the row for its contents.
Rect cut_header(Frame& frame, Rect& pane);

/// Cuts a button off the right of a header that copies all of a pane's text.
void copy_button(Frame& frame, Rect& header, Pane pane);

/// Says why a pane has nothing to show.
void placeholder(Frame& frame, const Rect& rect, std::string_view message);

}  // namespace kumiko::ui
