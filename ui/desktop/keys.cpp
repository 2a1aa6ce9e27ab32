#include "ui/desktop/keys.hpp"

#include <string>

namespace kumiko::ui {
namespace {

/// The name that a browser gives the key.
std::string key_name(const SDL_Keysym& key) {
  switch (key.sym) {
    case SDLK_LEFT: return "ArrowLeft";
    case SDLK_RIGHT: return "ArrowRight";
    case SDLK_UP: return "ArrowUp";
    case SDLK_DOWN: return "ArrowDown";
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return "Enter";
    case SDLK_KP_PLUS: return "+";
    case SDLK_KP_MINUS: return "-";
    default: break;
  }
  if (key.sym >= ' ' && key.sym <= '~') return {static_cast<char>(key.sym)};
  // On a layout without Latin letters, shortcuts go by the key's position.
  if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
    return {static_cast<char>('a' + key.scancode - SDL_SCANCODE_A)};
  }
  return SDL_GetKeyName(key.sym);
}

std::optional<Action> desktop_action(const KeyPress& press, const Playground& model) {
  if (press.shift && press.key == "Insert") return TextCommand::Paste;
  if (press.shift && press.key == "Delete") return TextCommand::Cut;
  if (!is_shortcut(press, model.host().keyboard)) return std::nullopt;
  if (press.key == "c" || press.key == "Insert") return TextCommand::Copy;
  if (press.key == "x") return TextCommand::Cut;
  if (press.key == "v") return TextCommand::Paste;
  if (press.key == "=" || press.key == "+") return ViewCommand::LargerText;
  if (press.key == "-") return ViewCommand::SmallerText;
  if (press.key == "q") return FileCommand::RequestClose;
  return std::nullopt;
}

}  // namespace

void KeyReader::read(const SDL_Event& event, App& app) {
  if (event.type == SDL_TEXTINPUT && !shortcut_is_down_) app.apply(TypeText{event.text.text});
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;

  const std::string name = key_name(event.key.keysym);
  const auto held = [&](int modifiers) { return (event.key.keysym.mod & modifiers) != 0; };
  const KeyPress press{name, held(KMOD_SHIFT), held(KMOD_CTRL), held(KMOD_ALT), held(KMOD_GUI)};
  shortcut_is_down_ = is_shortcut(press, app.model().host().keyboard);
  app.set_modifiers(press.shift, shortcut_is_down_);
  shortcut_is_down_ = shortcut_is_down_ || is_shortcut(press, Keyboard::Pc);
  if (event.type == SDL_KEYUP || app.press(press)) return;
  if (const std::optional<Action> action = desktop_action(press, app.model())) app.apply(*action);
}

}  // namespace kumiko::ui
