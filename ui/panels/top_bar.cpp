#include "ui/model/examples.hpp"
#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/scroll_area.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr const char* kMenu = "examples menu";
constexpr float kMenuWidth = 340;
constexpr float kMenuRowHeight = 48;
constexpr float kToolWidth = 32;

void draw_example_row(Frame& frame, std::size_t index, Rect row) {
  const ScopedId id(index);
  if (button_area(frame, "example", row)) {
    frame.actions.emplace_back(OpenExample{index});
    ImGui::CloseCurrentPopup();
  }
  row = row.inset(10, 6);
  const Rect mark = row.cut_right(16);
  if (frame.model.workspace().example() == index) {
    draw_icon(Icon::Check, mark.centre(), frame.palette.accent);
  }
  const Example& example = examples()[index];
  label(row.cut_top(row.height() / 2), frame.fonts.strong, frame.palette.text, example.title);
  label(row, frame.fonts.small, frame.palette.muted, example.summary);
}

void draw_examples_menu(Frame& frame, const Rect& button) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float width = std::min(kMenuWidth, screen.x - 2 * kPadding);
  const float height = static_cast<float>(examples().size()) * kMenuRowHeight + 2 * padding.y;
  const ImVec2 corner{std::min(button.left, screen.x - kPadding - width), button.bottom + 4};
  if (!ImGui::IsPopupOpen(kMenu)) return;
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize({width, std::min(height, screen.y - corner.y - kPadding)});
  if (!ImGui::BeginPopup(kMenu, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) return;
  shadow({corner.x, corner.y, corner.x + width, corner.y + ImGui::GetWindowHeight()},
         ImGui::GetStyle().PopupRounding);
  if (frame.view.close_menus) ImGui::CloseCurrentPopup();
  // A menu is unseen in the frame that opens it, and still seen in the one that closes it.
  if (frame.view.close_menus || ImGui::IsWindowAppearing()) frame.animating = true;
  if (pointer_is_finger()) ImGui::SetScrollY(ImGui::GetScrollY() + scroll_input().y);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  Rect rows{start.x, start.y, start.x + width - 2 * padding.x, start.y + height};
  for (std::size_t index = 0; index < examples().size(); ++index) {
    draw_example_row(frame, index, rows.cut_top(kMenuRowHeight));
  }
  ImGui::EndPopup();
}

void draw_examples_button(Frame& frame, Rect& bar) {
  constexpr std::string_view kTitle = "Examples";
  const Rect button = bar.cut_left(text_width(frame.fonts.body, kTitle) + 40).inset(0, 9);
  fill(button, frame.palette.raised, kRounding);
  if (button_area(frame, "examples", button)) ImGui::OpenPopup(kMenu);
  outline(button, frame.palette.border, kRounding);
  Rect contents = button.inset(10, 0);
  draw_icon(Icon::ChevronDown, contents.cut_right(12).centre(), frame.palette.muted);
  label(contents, frame.fonts.body, frame.palette.text, kTitle);
  draw_examples_menu(frame, button);
}

void draw_view_tools(Frame& frame, Rect& bar) {
  const Layout& layout = frame.model.layout();
  const bool dark = layout.theme() == Theme::Dark;
  if (icon_button(frame, bar.cut_right(kToolWidth), dark ? Icon::Sun : Icon::Moon,
                  dark ? "Light theme" : "Dark theme")) {
    frame.actions.emplace_back(Command::ToggleTheme);
  }
  if (icon_button(frame, bar.cut_right(kToolWidth), Icon::LargerText, "Larger text",
                  layout.can_change_text_size(1))) {
    frame.actions.emplace_back(Command::LargerText);
  }
  if (icon_button(frame, bar.cut_right(kToolWidth), Icon::SmallerText, "Smaller text",
                  layout.can_change_text_size(-1))) {
    frame.actions.emplace_back(Command::SmallerText);
  }
}

}  // namespace

void draw_top_bar(Frame& frame, Rect bar) {
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  bar.cut_left(kPadding);
  bar.cut_right(kPadding / 2);
  draw_view_tools(frame, bar);

  draw_icon(Icon::Logo, bar.cut_left(24).centre(), frame.palette.accent);
  bar.cut_left(8);
  flow_label(bar, frame.fonts.title, frame.palette.text, "Kumiko", 18);
  draw_examples_button(frame, bar);

  constexpr std::string_view kTagline = "Write Kumi, and watch the compiler work on it";
  bar = bar.inset(16, 0);
  if (text_width(frame.fonts.body, kTagline) <= bar.width()) {
    label(bar, frame.fonts.body, frame.palette.muted, kTagline);
  }
}

}  // namespace kumiko::ui
