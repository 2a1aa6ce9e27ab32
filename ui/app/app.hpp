#pragma once

#include <functional>

#include "ui/app/fallback_fonts.hpp"
#include "ui/model/playground.hpp"
#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// The app runs the panels over a model, in the current ImGui context. A platform feeds it input,
/// and draws a frame only when it asks for one.
class App {
 public:
  /// `start_frame` tells ImGui the screen's size and the time.
  App(Playground model, std::function<void()> start_frame);

  [[nodiscard]] const Playground& model() const { return model_; }
  [[nodiscard]] const PanelState& view() const { return view_; }

  /// Input that does not pass through ImGui. Clicks that came before it take effect first.
  void apply(const Action& action);
  bool press(const KeyPress& press);
  void set_has_keyboard(bool has_keyboard);
  /// Shift, and Ctrl or Cmd, change what a click and the wheel do.
  void set_modifiers(bool shift, bool command);
  void set_file_is_dragged(bool is_dragged);
  std::vector<Request> take_requests() { return model_.take_requests(); }
  /// The files of the fallback fonts that have come to be needed. Each is asked for once.
  std::vector<std::string_view> take_wanted_fonts();
  void add_fallback_font(std::string_view file, std::string bytes);
  /// Whether the wheel would move something at this point, in one of these directions.
  [[nodiscard]] bool can_scroll(ImVec2 point, ImVec2 movement) const;
  /// Has each frame list the texts that it draws, in the view's paint log.
  void list_texts() { view_.paint_log.lists_texts = true; }
  void flush();
  void leave() { model_.leave(); }
  void come_back();

  /// Lets every pointer event that ImGui has queued take effect.
  void catch_up();
  /// Compiles and evaluates for less than a frame.
  void work();

  void request_frame() { wants_frame_ = true; }
  [[nodiscard]] bool wants_frame() const {
    return wants_frame_ || changes_drawn_ != model_.change_count();
  }
  /// Leaves a picture of the present state in ImGui's draw data.
  void build_frame();
  [[nodiscard]] Colour background() const;

 private:
  /// One ImGui frame. Returns whether it changed the model, which makes its picture out of date.
  bool run_panels();
  /// Keeps an exception from costing anyone their text.
  void guarded(const std::function<void()>& task);

  Playground model_;
  std::function<void()> start_frame_;
  std::array<bool, kFallbackFonts.size()> is_font_requested_{};
  std::array<std::string, kFallbackFonts.size()> fallback_fonts_;
  Fonts fonts_;
  PanelState view_;
  std::uint64_t changes_drawn_ = 0;
  bool wants_frame_ = true;
};

}  // namespace kumiko::ui
