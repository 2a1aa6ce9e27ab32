#include "ui/panels/widgets/pointer_link.hpp"

#include <utility>

namespace kumiko::ui {

void report_pointer(Frame& frame) {
  constexpr double kSecondsBeforeScrolling = 0.3;
  PointerLink& link = frame.view.link;
  const ImVec2 pointer = ImGui::GetMousePos();
  const ImVec2 before = std::exchange(link.pointer, pointer);
  // Text that moves under a still pointer, as in typing, is not being pointed at.
  const bool has_moved = pointer.x != before.x || pointer.y != before.y;
  if (frame.pointed_at != link.target && (has_moved || !frame.pointed_at)) {
    link.target = frame.pointed_at;
    link.since = link.target ? std::optional(ImGui::GetTime()) : std::nullopt;
    frame.actions.emplace_back(link.target ? HoverOver{link.target->first, link.target->second}
                                           : HoverOver{});
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) link.since.reset();
  if (!link.since || !link.target) return;
  frame.animating = true;
  if (ImGui::GetTime() - *link.since < kSecondsBeforeScrolling) return;
  link.since.reset();
  frame.actions.emplace_back(HoverOver{link.target->first, link.target->second, true});
}

}  // namespace kumiko::ui
