#include <algorithm>

#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

/// A row of segments shares what room there is, up to a comfortable padding.
template <class Items, class Title>
float padding_for(const Frame& frame, const Rect& row, const Items& items, const Title& title) {
  float spare = row.width();
  for (const auto& item : items) spare -= text_width(frame.fonts.small, title(item));
  return std::clamp(spare / static_cast<float>(items.size()), 4.0F, 22.0F);
}

void set_tab(Frame& frame, std::optional<InspectorTab> tab) {
  InspectorSettings view = frame.model.settings().inspector;
  view.tab = tab;
  frame.actions.emplace_back(SetInspectorSettings{view});
  if (tab) frame.actions.emplace_back(Focus{kInspectorPane});
}

void draw_inspector_tabs(Frame& frame, Rect& header, bool is_open) {
  header.left -= 6;
  const float padding =
      padding_for(frame, header, kInspectorTabs, [](const auto& info) { return info.title; });
  for (const InspectorTabInfo& info : kInspectorTabs) {
    const Rect tab =
        header.cut_left(text_width(frame.fonts.small, info.title) + padding).inset(0, 4);
    if (segment(frame, tab, info.title, is_open && frame.model.settings().inspector.tab == info.tab,
                info.summary))
      set_tab(frame, info.tab);
  }
}

void draw_buttons(Frame& frame, const std::vector<Choice>& buttons, Rect row) {
  const ScopedId id("buttons");
  const float padding =
      padding_for(frame, row, buttons, [](const Choice& each) { return each.label; });
  for (const Choice& button : buttons) {
    Rect area = row.cut_left(text_width(frame.fonts.small, button.label) + padding);
    area.cut_right(4);
    outline(area, frame.palette.border, kRounding);
    if (button_area(frame, ("button " + button.label).c_str(), area, button.detail))
      frame.actions.insert(frame.actions.end(), button.actions.begin(), button.actions.end());
    label(area, frame.fonts.small, frame.palette.text, button.label, Align::Centre);
  }
}

void draw_legend(Frame& frame, Rect row) {
  for (const auto& [colour, text] : {std::pair(frame.palette.faint, "Size in instructions"),
                                     std::pair(frame.palette.heat, "Work on this input")}) {
    fill(Rect::around(row.cut_left(10).centre(), 10, 10), colour, 2);
    row.cut_left(6);
    flow_label(row, frame.fonts.small, frame.palette.muted, text, 16);
  }
}

}  // namespace

bool is_inspector_open(const Frame& frame) {
  const std::optional<InspectorTab> tab = frame.model.settings().inspector.tab;
  const bool has_subject = !std::holds_alternative<std::monostate>(frame.model.workspace().subject);
  return tab &&
         (tab != InspectorTab::History || has_subject || frame.model.focus() == kInspectorPane);
}

void draw_inspector(Frame& frame, Rect rect, bool is_open) {
  constexpr float kRoomForTools = 380;
  const ScopedId id("inspector");
  const ScopedClip clip(rect);
  const Page& page = frame.model.inspector().page();
  const std::optional<InspectorTab> tab = frame.model.settings().inspector.tab;
  Rect header = cut_header(frame, rect);
  if (is_open && !frame.model.inspector().view_state().screen.is_tabbed &&
      !frame.model.host().embedded_panes) {
    if (icon_button(frame, header.cut_right(kButtonSize), Icon::Close, "Close the inspector"))
      set_tab(frame, std::nullopt);
    maximize_button(frame, header, Area::Inspector);
  }
  draw_inspector_tabs(frame, header, is_open);
  if (!is_open) return;
  // The page's own tools stand beside the tabs, or else below them.
  if (!page.buttons.empty() || tab == InspectorTab::Cost) {
    const Rect tools =
        header.width() >= kRoomForTools ? header.inset(kPadding, 4) : cut_toolbar(rect);
    tab == InspectorTab::Cost ? draw_legend(frame, tools)
                              : draw_buttons(frame, page.buttons, tools);
  }
  if (rect.empty()) return;
  const ScopedClip body(rect);
  ScrollState& scroll = frame.view.scrolling.inspector.at(
      static_cast<std::size_t>(tab.value_or(InspectorTab::History)));
  page.graph.empty() ? draw_rows(frame, page, scroll, rect) : draw_graph(frame, page, scroll, rect);
}

}  // namespace kumiko::ui
