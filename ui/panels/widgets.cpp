#include "ui/panels/widgets.hpp"

#include <imgui_internal.h>

#include "ui/panels/paint.hpp"

namespace kumiko::ui {
namespace {

constexpr float kSplitterReach = 3;
constexpr float kSwipeDistance = 8;
constexpr float kTooltipWidth = 320;

void tooltip(Frame& frame, std::string_view tip) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) {
    frame.animating = true;
  } else if (ImGui::BeginTooltip()) {
    const Font font = frame.fonts.small;
    const float width = std::min(text_width(font, tip) + 1, kTooltipWidth);
    ImGui::Dummy({width, paragraph_height(font, tip, width)});
    const ImVec2 corner = ImGui::GetItemRectMin();
    paragraph({corner.x, corner.y, corner.x + width, corner.y}, font, frame.palette.text, tip);
    // A new tooltip spends its first frame unseen, finding its size.
    frame.animating = frame.animating || ImGui::IsWindowAppearing();
    ImGui::EndTooltip();
  }
}

}  // namespace

bool pointer_is_finger() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

Interaction interact(Frame& frame, const char* id, const Rect& rect, std::string_view tip) {
  if (rect.empty()) return {};
  ImGui::SetCursorScreenPos(rect.min());
  const bool released = ImGui::InvisibleButton(id, {rect.width(), rect.height()});
  const bool swiped = pointer_is_finger() &&
                      ImGui::GetIO().MouseDragMaxDistanceSqr[0] > kSwipeDistance * kSwipeDistance;
  // Asking whether the pointer may click here leaves out controls that lie under another.
  const bool hovered = ImGui::IsItemHovered() && ImGui::GetHoveredID() == ImGui::GetItemID();
  const Interaction interaction{.hovered = hovered && !pointer_is_finger(),
                                .pressed = ImGui::IsItemActivated(),
                                .held = ImGui::IsItemActive(),
                                .clicked = released && !swiped};
  if (interaction.hovered && !interaction.held && !tip.empty()) tooltip(frame, tip);
  return interaction;
}

bool button_area(Frame& frame, const char* id, const Rect& rect, std::string_view tip,
                 float rounding) {
  const Interaction interaction = interact(frame, id, rect, tip);
  if (interaction.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (interaction.hovered || interaction.held) fill(rect, frame.palette.hover, rounding);
  return interaction.clicked;
}

bool icon_button(Frame& frame, const Rect& rect, Icon icon, const char* tip, bool enabled) {
  const Rect square = Rect::around(rect.centre(), kButtonSize, kButtonSize);
  const bool clicked = enabled && button_area(frame, tip, square, tip);
  draw_icon(icon, rect.centre(), with_opacity(frame.palette.muted, enabled ? 1 : 0.35F));
  return clicked;
}

std::optional<float> splitter(Frame& frame, const char* id, const Rect& line) {
  const bool upright = line.height() > line.width();
  const auto thickened = [&](float reach) {
    return upright ? line.inset(-reach, 0) : line.inset(0, -reach);
  };
  const Interaction interaction = interact(frame, id, thickened(kSplitterReach));
  if (!interaction.hovered && !interaction.held) return std::nullopt;
  ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  const Rect lit = thickened(1);
  ImGui::GetForegroundDrawList()->AddRectFilled(lit.min(), lit.max(), frame.palette.accent);
  if (!interaction.held || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return std::nullopt;
  const float position = upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
  return position;
}

Rect cut_header(Frame& frame, Rect& pane) {
  Rect header = pane.cut_top(kHeaderHeight);
  fill(header, frame.palette.chrome);
  rule(header, Edge::Bottom, frame.palette.border);
  header.cut_left(kPadding);
  header.cut_right(4);
  return header;
}

void copy_button(Frame& frame, Rect& header, Pane pane) {
  const Icon icon = frame.model.copied_pane() == pane ? Icon::Check : Icon::Copy;
  const bool has_text = frame.model.document(pane).buffer().size() > 0;
  if (icon_button(frame, header.cut_right(kButtonSize), icon, "Copy all", has_text)) {
    frame.actions.emplace_back(CopyPane{pane});
  }
}

void placeholder(Frame& frame, const Rect& rect, std::string_view message) {
  label(rect.inset(kPadding, 0), frame.fonts.body, frame.palette.muted, message, Align::Centre);
}

}  // namespace kumiko::ui
