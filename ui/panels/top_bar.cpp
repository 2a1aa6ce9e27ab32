#include "ui/panels/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kToolWidth = 32;
/// On a narrower screen the name and the text size give way; the commands still have the latter.
constexpr float kRoomyWidth = 560;

void draw_view_tools(Frame& frame, Rect& bar, bool is_roomy) {
  const Appearance& appearance = frame.model.appearance();
  const auto tool = [&](Icon icon, const char* tip, const Action& action, bool enabled = true) {
    if (icon_button(frame, bar.cut_right(kToolWidth), icon, tip, enabled))
      frame.actions.push_back(action);
  };
  const bool dark = appearance.theme() == Theme::Dark;
  tool(Icon::Help, "All commands (F1)", OpenMenu{Menu::Commands});
  tool(dark ? Icon::Sun : Icon::Moon, dark ? "Light theme" : "Dark theme",
       ViewCommand::ToggleTheme);
  if (!is_roomy) return;
  tool(Icon::LargerText, "Larger text", ViewCommand::LargerText,
       appearance.can_change_text_size(1));
  tool(Icon::SmallerText, "Smaller text", ViewCommand::SmallerText,
       appearance.can_change_text_size(-1));
}

}  // namespace

void draw_top_bar(Frame& frame, Rect bar) {
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  const bool is_roomy = bar.width() >= kRoomyWidth;
  bar = bar.inset(0, 9);
  bar.cut_left(kPadding);
  bar.cut_right(kPadding / 2);
  draw_view_tools(frame, bar, is_roomy);
  bar.cut_right(8);
  const bool saves = frame.model.host().has_files;
  const char* main_action = saves ? "Save" : "Share";
  if (text_button(frame, bar.cut_right(button_width(frame, main_action)), main_action, true))
    frame.actions.emplace_back(saves ? FileCommand::Save : FileCommand::Share);

  draw_icon(Icon::Logo, bar.cut_left(24).centre(), frame.palette.accent);
  bar.cut_left(8);
  if (is_roomy) flow_label(bar, frame.fonts.title, frame.palette.text, "Kumiko", 18);
  dropdown(frame, bar, "File", "File", Menu::File);
  dropdown(frame, bar, "Examples", "Examples", Menu::Examples);
  // Where they do not fit, the File menu leads to them.
  for (const auto& [title, menu] :
       {std::pair("Lessons", Menu::Lessons), std::pair("Export", Menu::Exports)})
    if (bar.width() > dropdown_width(frame, title)) dropdown(frame, bar, title, title, menu);

  const std::string& title = frame.model.settings().title;
  const Rect name = bar.inset(4, 0).cut_left(text_width(frame.fonts.body, title) + 16);
  if (name.width() < 60) return;
  if (button_area(frame, "title", name, "Rename this workspace"))
    frame.actions.emplace_back(NameWorkspace{});
  label(name.inset(8, 0), frame.fonts.body, frame.palette.muted, title);
}

}  // namespace kumiko::ui
