#include "ui/panels/widgets/overlay.hpp"

#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kCardRounding = 8;
constexpr float kScreenMargin = 6;

}  // namespace

Overlay::Overlay(Frame& frame, const char* name, const Rect& rect, bool takes_pointer) {
  ImGui::SetNextWindowPos(rect.min());
  ImGui::SetNextWindowSize({rect.width(), rect.height()});
  ImGui::Begin(name, nullptr, kBareWindow | (takes_pointer ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    frame.unused_scroll = scroll_input();
}

Overlay::~Overlay() {
  ImGui::PopClipRect();
  ImGui::End();
}

Rect whole_screen() { return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}; }

Rect place_near(const Rect& anchor, float width, float height) {
  const Rect room = whole_screen().inset(kScreenMargin, kScreenMargin);
  width = std::min(width, room.width());
  const float below = room.bottom - anchor.bottom;
  const float above = anchor.top - room.top;
  const bool goes_below = height <= below || below >= above;
  height = std::min(height, std::max(above, below));
  const float left = std::max(room.left, std::min(anchor.left, room.right - width));
  const float top = goes_below ? anchor.bottom : anchor.top - height;
  return {snap(left), snap(top), snap(left + width), snap(top + height)};
}

void paint_card(const Frame& frame, const Rect& rect) {
  shadow(rect, kCardRounding);
  fill(rect, frame.palette.raised, kCardRounding);
  outline(rect, frame.palette.border, kCardRounding);
}

void draw_readout(Frame& frame, std::string_view name, std::string_view value) {
  const Font font{frame.fonts.code, 16};
  const Rect pointer = Rect::around(ImGui::GetMousePos(), 0, pointer_is_finger() ? 80 : 36);
  const Rect card = place_near(pointer, text_width(font, name) + text_width(font, value) + 30, 30);
  const Overlay overlay(frame, "readout", card, false);
  paint_card(frame, card);
  Rect row = card.inset(10, 0);
  flow_label(row, font, frame.palette.muted, name, 8);
  label(row, font, frame.palette.text, value);
}

}  // namespace kumiko::ui
