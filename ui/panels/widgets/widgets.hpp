#pragma once

#include <optional>
#include <string_view>

#include "ui/panels/widgets/frame.hpp"
#include "ui/panels/widgets/icons.hpp"

// These are the controls that panels share. Where two controls overlap, the one made first gets the
// pointer.

namespace kumiko::ui {

constexpr float kHeaderHeight = 32;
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

/// A control that shades its rectangle under the pointer. Returns whether it was clicked.
bool button_area(Frame& frame, const char* id, const Rect& rect, std::string_view tip = {},
                 float rounding = kRounding);

/// A square button in the middle of `rect`. Its tooltip is also its id.
bool icon_button(Frame& frame, const Rect& rect, Icon icon, const char* tip, bool enabled = true);

float button_width(const Frame& frame, std::string_view text);
bool text_button(Frame& frame, const Rect& rect, std::string_view text, bool is_primary = false);
/// One of a row of choices, or a switch.
bool segment(Frame& frame, const Rect& rect, const char* text, bool is_chosen,
             std::string_view tip = {});

/// Two ways to open a menu: three dots, or a text that is cut off the left of `row`.
void menu_button(Frame& frame, const Rect& rect, const char* tip, Menu menu);
float dropdown_width(const Frame& frame, std::string_view text);
void dropdown(Frame& frame, Rect& row, const char* id, std::string_view text, Menu menu);

/// A line that can be dragged across itself; `line` has no width or no height. Returns the
/// pointer's position along the direction of the drag.
std::optional<float> splitter(Frame& frame, const char* id, const Rect& line);

/// Cuts a header off the top of `pane`, paints it, and gives the row for its contents.
Rect cut_header(Frame& frame, Rect& pane);

/// Cuts a row for a view's own controls off the top of `pane`.
Rect cut_toolbar(Rect& pane);

// Each of these cuts what it needs off a header.
void draw_title(Frame& frame, Rect& header, Pane pane);
/// Dimming alone could be taken for a colour scheme, so what is out of date is also labelled.
void draw_stale_badge(Frame& frame, Rect& header, Pane pane);
void copy_button(Frame& frame, Rect& header, Pane pane, bool enabled);

void maximize_button(Frame& frame, Rect& header, Area area);

/// Says why a pane has nothing to show.
void placeholder(Frame& frame, const Rect& rect, std::string_view message);

}  // namespace kumiko::ui
