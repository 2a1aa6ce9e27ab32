#include "ui/app/app.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "ui/app/theme.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr Milliseconds kWorkSlice{8};
/// A held drag acts in every pass, so the passes of one frame need a limit.
constexpr int kMostPasses = 4;

bool pointer_events_wait() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace

App::App(Playground model, std::function<void()> start_frame)
    : model_(std::move(model)), start_frame_(std::move(start_frame)), fonts_(load_fonts()) {
  // After an exception, ImGui closes what the panels left open and carries on.
  ImGui::GetIO().ConfigErrorRecoveryEnableAssert = false;
  ImGui::GetIO().ConfigErrorRecoveryEnableTooltip = false;
}

void App::apply(const Action& action) {
  catch_up();
  guarded([&] { model_.apply(action); });
  request_frame();
}

bool App::press(const KeyPress& press) {
  catch_up();
  bool taken = false;
  guarded([&] { taken = model_.press(press); });
  if (taken) request_frame();
  return taken;
}

void App::set_has_keyboard(bool has_keyboard) {
  view_.has_keyboard = has_keyboard;
  request_frame();
}

void App::set_modifiers(bool shift, bool command) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
  view_.command_key_is_down = command;
}

void App::set_file_is_dragged(bool is_dragged) {
  view_.file_is_dragged = is_dragged;
  request_frame();
}

std::vector<std::string_view> App::take_wanted_fonts() {
  std::vector<std::string_view> wanted;
  for (const char32_t code : std::exchange(view_.paint_log.missing_characters, {})) {
    for (std::size_t at = 0; at < kFallbackFonts.size(); ++at) {
      if (code < kFallbackFonts[at].first || code > kFallbackFonts[at].last ||
          !fallback_fonts_[at].empty())
        continue;
      if (!std::exchange(is_font_requested_[at], true)) wanted.push_back(kFallbackFonts[at].file);
      break;
    }
  }
  return wanted;
}

void App::add_fallback_font(std::string_view file, std::string bytes) {
  const auto font = std::ranges::find(kFallbackFonts, file, &FallbackFont::file);
  fallback_fonts_.at(static_cast<std::size_t>(font - kFallbackFonts.begin())) = std::move(bytes);
  fonts_ = load_fonts(fallback_fonts_);
  view_.paint_log.missing_characters.clear();
  request_frame();
}

bool App::can_scroll(ImVec2 point, ImVec2 movement) const {
  const bool is_upright = std::abs(movement.y) >= std::abs(movement.x);
  return std::ranges::any_of(view_.scrollables, [&](const Scrollable& each) {
    return each.rect.overlaps(Rect::around(point, 1, 1)) &&
           (is_upright ? (movement.y > 0 ? each.down : each.up)
                       : (movement.x > 0 ? each.right : each.left));
  });
}

void App::flush() {
  guarded([&] { model_.flush(); });
}

void App::come_back() {
  guarded([&] { model_.come_back(); });
  request_frame();
}

void App::catch_up() {
  // ImGui takes one press or release from its queue in each frame.
  while (pointer_events_wait()) {
    run_panels();
    request_frame();
  }
}

void App::work() {
  guarded([&] { model_.work(kWorkSlice); });
}

void App::build_frame() {
  catch_up();
  wants_frame_ = false;
  const auto start = std::chrono::steady_clock::now();
  for (int pass = 0; pass < kMostPasses; ++pass) {
    // Long work and simulations have their time between the frames.
    const bool has_time = std::chrono::steady_clock::now() - start < kWorkSlice;
    if (has_time && (model_.is_busy() || !model_.player().is_playing())) work();
    changes_drawn_ = model_.change_count();
    if (!run_panels()) return;
  }
  request_frame();
}

Colour App::background() const { return palette_of(model_.appearance().theme()).paper; }

bool App::run_panels() {
  const Palette& palette = palette_of(model_.appearance().theme());
  style_imgui(palette);
  start_frame_();
  ImGui::NewFrame();
  const Rect screen{0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) view_.pressed_in_editor = false;

  ImGui::SetNextWindowPos(screen.min());
  ImGui::SetNextWindowSize(screen.max());
  ImGui::Begin("playground", nullptr, kBareWindow | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PushClipRect(screen.min(), screen.max(), false);
  match_pixel_ratio(fonts_);
  if (std::exchange(view_.opening_count, model_.opening_count()) != model_.opening_count())
    view_.scrolling = {};
  view_.controls.clear();
  view_.lines_in_sight.clear();
  view_.scrollables.clear();
  view_.paint_log.texts.clear();
  ImGui::GetIO().UserData = &view_.paint_log;
  view_.tip_anchor.reset();
  Actions actions;
  const bool has_pointer = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const Fonts fonts = model_.settings().inspector.is_presenting ? for_presenting(fonts_) : fonts_;
  Frame frame{model_, palette, fonts, view_, actions, has_pointer ? scroll_input() : ImVec2()};
  guarded([&] {
    draw_screen(frame, screen);
    ImGui::PopClipRect();
    ImGui::End();
  });
  ImGui::Render();

  for (const Action& action : actions) guarded([&] { model_.apply(action); });
  if (frame.animating) request_frame();
  return !actions.empty();
}

void App::guarded(const std::function<void()>& task) {
  try {
    task();
  } catch (const std::exception& fault) {
    model_.apply(ShowFailure{fault_message(fault.what()) + ". Your text is safe."});
  }
}

}  // namespace kumiko::ui
