// The program as the page's scripts see it. kumiko.d.ts declares the same members for them.

#include <SDL.h>
#include <emscripten/bind.h>

#include <optional>
#include <string>

#include "ui/app/app.hpp"
#include "ui/app/window.hpp"

namespace kumiko::ui {
namespace {

using emscripten::val;

val text_or_null(const std::optional<std::string>& text) { return text ? val(*text) : val::null(); }

class Program {
 public:
  explicit Program(bool is_mac)
      : app_(Playground(example_origin(0), is_mac ? Keyboard::Mac : Keyboard::Pc),
             [this] { window_.start_frame(); }) {}

  // Time.
  bool is_busy() const { return session().is_busy(); }
  bool wants_frame() const { return app_.wants_frame(); }
  void work() { app_.work(); }
  void draw() {
    take_events();
    app_.build_frame();
    window_.present();
  }
  void drop_graphics() { window_.drop_graphics(); }

  // Input.
  void catch_up() {
    take_events();
    app_.catch_up();
  }
  bool press(const std::string& key, bool shift, bool control, bool alt, bool meta) {
    take_events();
    return app_.press({key, shift, control, alt, meta});
  }
  void type(const std::string& text) { apply(TypeText{text}); }
  void paste(const std::string& text) { apply(PasteText{text}); }
  void copy() { apply(Command::Copy); }
  void cut() { apply(Command::Cut); }
  void set_shift(bool down) { App::set_shift(down); }
  void set_has_keyboard(bool has_keyboard) { app_.set_has_keyboard(has_keyboard); }
  void set_system_dark(bool dark) { apply(FollowSystemTheme{dark ? Theme::Dark : Theme::Light}); }
  void set_schema(const std::string& text) { apply(SetText{kSchemaPane, text}); }
  void set_input(const std::string& text) { apply(SetText{kInputPane, text}); }
  void set_notice(const std::string& text) { apply(ShowNotice{text}); }

  // State.
  val take_copied_text() { return text_or_null(app_.take_copied_text()); }
  std::string schema() const { return app_.model().document(kSchemaPane).text(); }
  std::string input() const { return app_.model().document(kInputPane).text(); }
  bool has_edits() const { return app_.model().workspace().has_edits(); }
  val outputs() const { return text_or_null(session().outputs_json()); }
  std::string diagnostics() const { return session().diagnostics_json(); }
  bool has_stage(const std::string& name) const { return driver::find_stage(name).has_value(); }
  val dump(const std::string& name) const {
    return text_or_null(session().dump(driver::find_stage(name).value()));
  }
  val view() const {
    const Playground& model = app_.model();
    val view = val::object();
    view.set("focusTitle", std::string(Playground::title(model.focus())));
    view.set("summary", session().summary());
    view.set("isDark", model.layout().theme() == Theme::Dark);
    view.set("pressedInEditor", app_.view().pressed_in_editor);
    view.set("caretLeft", app_.view().caret.left);
    view.set("caretTop", app_.view().caret.top);
    view.set("caretHeight", app_.view().caret.height());
    return view;
  }

 private:
  const Session& session() const { return app_.model().session(); }

  void take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) window_.feed(event);
  }
  void apply(const Action& action) {
    take_events();
    app_.apply(action);
  }

  Window window_;
  App app_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(kumiko) {
  // SDL would cancel the browser's shortcuts, so it listens where no key ever goes.
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#no-keys");
  emscripten::class_<Program>("Program")
      .constructor<bool>()
      .function("isBusy", &Program::is_busy)
      .function("wantsFrame", &Program::wants_frame)
      .function("work", &Program::work)
      .function("draw", &Program::draw)
      .function("dropGraphics", &Program::drop_graphics)
      .function("catchUp", &Program::catch_up)
      .function("press", &Program::press)
      .function("type", &Program::type)
      .function("paste", &Program::paste)
      .function("copy", &Program::copy)
      .function("cut", &Program::cut)
      .function("setShift", &Program::set_shift)
      .function("setHasKeyboard", &Program::set_has_keyboard)
      .function("setSystemDark", &Program::set_system_dark)
      .function("setSchema", &Program::set_schema)
      .function("setInput", &Program::set_input)
      .function("setNotice", &Program::set_notice)
      .function("takeCopiedText", &Program::take_copied_text)
      .function("schema", &Program::schema)
      .function("input", &Program::input)
      .function("hasEdits", &Program::has_edits)
      .function("outputs", &Program::outputs)
      .function("diagnostics", &Program::diagnostics)
      .function("hasStage", &Program::has_stage)
      .function("dump", &Program::dump)
      .function("view", &Program::view);
}

}  // namespace kumiko::ui
