#include "ui/panels/widgets/widgets.hpp"

#include <imgui_internal.h>

#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"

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
  frame.view.controls[id] = rect;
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
  // After a click, a tip would cover what the click has brought.
  const ImVec2 pointer = ImGui::GetMousePos();
  const ImVec2 click = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left];
  const bool has_moved = pointer.x != click.x || pointer.y != click.y;
  if (interaction.hovered && !interaction.held && has_moved && !tip.empty()) tooltip(frame, tip);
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

float button_width(const Frame& frame, std::string_view text) {
  return text_width(frame.fonts.strong, text) + 2 * kPadding;
}

bool text_button(Frame& frame, const Rect& rect, std::string_view text, bool is_primary) {
  fill(rect, is_primary ? frame.palette.accent : frame.palette.raised, kRounding);
  const bool clicked = button_area(frame, std::string(text).c_str(), rect);
  if (!is_primary) outline(rect, frame.palette.border, kRounding);
  label(rect, is_primary ? frame.fonts.strong : frame.fonts.body,
        is_primary ? frame.palette.paper : frame.palette.text, text, Align::Centre);
  return clicked;
}

bool segment(Frame& frame, const Rect& rect, const char* text, bool is_chosen,
             std::string_view tip) {
  if (is_chosen) fill(rect, with_opacity(frame.palette.accent, 0.14F), kRounding);
  const bool clicked = button_area(frame, text, rect, tip);
  label(rect, frame.fonts.small, is_chosen ? frame.palette.accent : frame.palette.muted, text,
        Align::Centre);
  return clicked;
}

void menu_button(Frame& frame, const Rect& rect, const char* tip, Menu menu) {
  if (icon_button(frame, rect, Icon::More, tip))
    frame.actions.emplace_back(OpenMenu{menu, Anchor{rect.left, rect.bottom}});
}

float dropdown_width(const Frame& frame, std::string_view text) {
  return text_width(frame.fonts.body, text) + 36;
}

void dropdown(Frame& frame, Rect& row, const char* id, std::string_view text, Menu menu) {
  const Rect button = row.cut_left(dropdown_width(frame, text));
  row.cut_left(6);
  if (button.width() < kButtonSize) return;
  fill(button, frame.palette.raised, kRounding);
  if (button_area(frame, id, button))
    frame.actions.emplace_back(OpenMenu{menu, Anchor{button.left, button.bottom + 4}});
  outline(button, frame.palette.border, kRounding);
  Rect contents = button.inset(9, 0);
  draw_icon(Icon::ChevronDown, contents.cut_right(12).centre(), frame.palette.muted);
  label(contents, frame.fonts.body, frame.palette.text, text);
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

Rect cut_toolbar(Rect& pane) { return pane.cut_top(38).inset(kPadding, 6); }

void draw_title(Frame& frame, Rect& header, Pane pane) {
  const bool focused = frame.model.focus() == pane && frame.view.has_keyboard;
  flow_label(header, frame.fonts.strong, focused ? frame.palette.accent : frame.palette.text,
             frame.model.title(pane), 8);
}

void draw_stale_badge(Frame& frame, Rect& header, Pane pane) {
  constexpr std::string_view kText = "out of date";
  if (!frame.model.is_stale(pane)) return;
  header.cut_right(4);
  const Rect badge = header.cut_right(text_width(frame.fonts.small, kText) + 16).inset(0, 7);
  header.cut_right(8);
  fill(badge, frame.palette.paper, badge.height() / 2);
  fill(badge, with_opacity(frame.palette.warning, 0.13F), badge.height() / 2);
  label(badge, frame.fonts.small, frame.palette.warning, kText, Align::Centre);
}

void copy_button(Frame& frame, Rect& header, Pane pane, bool enabled) {
  const std::string title(frame.model.title(pane));
  const Icon icon = frame.model.notice() == "Copied: " + title ? Icon::Check : Icon::Copy;
  if (icon_button(frame, header.cut_right(kButtonSize), icon, ("Copy " + title).c_str(), enabled))
    frame.actions.emplace_back(Export{pane});
}

void maximize_button(Frame& frame, Rect& header, Area area) {
  if (frame.model.inspector().view_state().screen.is_tabbed || frame.model.host().embedded_panes)
    return;
  const bool is_maximized = frame.model.layout().maximized == area;
  const std::string tip = is_maximized
                              ? "Show all panes again"
                              : "Fill the window with the " +
                                    std::string(kAreaNames.at(static_cast<std::size_t>(area)));
  if (icon_button(frame, header.cut_right(kButtonSize),
                  is_maximized ? Icon::Restore : Icon::Maximize, tip.c_str()))
    frame.actions.emplace_back(is_maximized ? Maximize{} : Maximize{area});
}

void placeholder(Frame& frame, const Rect& rect, std::string_view message) {
  const Prose prose(message, frame.fonts.body, frame.fonts.code, rect.width() - (4 * kPadding));
  if (prose.height() > rect.height()) return;
  prose.draw({rect.centre().x - (prose.width() / 2), rect.centre().y - (prose.height() / 2)},
             frame.palette.muted);
}

}  // namespace kumiko::ui
