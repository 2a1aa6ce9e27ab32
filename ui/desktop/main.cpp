#include <SDL.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "ui/app/app.hpp"
#include "ui/app/window.hpp"
#include "ui/desktop/files.hpp"
#include "ui/desktop/keys.hpp"

namespace kumiko::ui {
namespace {

#ifdef __APPLE__
constexpr Keyboard kKeyboard = Keyboard::Mac;
#else
constexpr Keyboard kKeyboard = Keyboard::Pc;
#endif

/// Spaces out the frames of an animation where the display does not.
constexpr int kFrameMilliseconds = 12;

void handle(const SDL_Event& event, Window& window, App& app) {
  window.feed(event);
  app.request_frame();
  if (event.type == SDL_QUIT) app.apply(Command::RequestClose);
  if (event.type == SDL_WINDOWEVENT) {
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) app.set_has_keyboard(true);
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) app.set_has_keyboard(false);
  }
}

void serve_clipboard(App& app) {
  if (const std::optional<std::string> text = app.take_copied_text()) {
    SDL_SetClipboardText(text->c_str());
  }
}

/// Sleeps for as long as nothing needs doing.
void wait_for_event(const App& app) {
  if (app.model().session().is_busy()) return;
  SDL_WaitEventTimeout(nullptr, app.wants_frame() ? kFrameMilliseconds : -1);
}

/// Keeps the title and the input method's window up to date.
void tell_system(const Window& window, const App& app) {
  const Playground& model = app.model();
  const std::string title = model.workspace().name(kSchemaPane) +
                            (model.workspace().has_edits() ? " (edited)" : "") + " - " +
                            model.session().summary() + " - Kumiko";
  if (title != SDL_GetWindowTitle(window.handle())) {
    SDL_SetWindowTitle(window.handle(), title.c_str());
  }
  const Rect& caret = app.view().caret;
  SDL_Rect place{static_cast<int>(caret.left), static_cast<int>(caret.top), 1,
                 static_cast<int>(caret.height())};
  SDL_SetTextInputRect(&place);
}

void run(Playground model) {
  // A signal should end the program, not raise the question that closing the window does.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  Window window;
  SDL_SetWindowMinimumSize(window.handle(), 360, 360);
  SDL_StartTextInput();
  App app(std::move(model), [&] { window.start_frame(); });
  KeyReader keys;

  while (app.model().closing() != Closing::Yes) {
    wait_for_event(app);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      handle(event, window, app);
      keys.read(event, app);
      serve_clipboard(app);
    }
    if (!app.wants_frame()) app.work();
    if (!app.wants_frame()) continue;
    app.build_frame();
    window.present();
    serve_clipboard(app);
    tell_system(window, app);
  }
}

int start(int argc, char** argv) {
  std::vector<std::filesystem::path> files;
  std::string theme = "light";
  CLI::App options("The Kumiko playground. Without files, it opens an example.", "kumiko-desktop");
  options.add_option("files", files, "A schema, then its JSON input")->expected(0, 2);
  options.add_option("--theme", theme, "The theme to start in")
      ->check(CLI::IsMember({"light", "dark"}));
  options.set_version_flag("--version", "kumiko-desktop " KUMIKO_VERSION);
  try {
    options.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return options.exit(error) == 0 ? 0 : 2;
  }

  Playground model(read_origin(files), kKeyboard,
                   files.empty() ? ModuleLoader() : loader_for(files.front().parent_path()));
  model.apply(FollowSystemTheme{theme == "dark" ? Theme::Dark : Theme::Light});
  run(std::move(model));
  return 0;
}

}  // namespace
}  // namespace kumiko::ui

int main(int argc, char** argv) {
  try {
    return kumiko::ui::start(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "kumiko-desktop: error: " << error.what() << '\n';
    return 1;
  }
}
