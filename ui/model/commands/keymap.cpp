#include "ui/model/commands/keymap.hpp"

#include <array>

namespace kumiko::ui {
namespace {

/// What a key moves by: alone, with the word modifier (Ctrl or Option), and with Cmd.
struct MotionKey {
  std::string_view key;
  Motion plain;
  std::optional<Motion> by_word;
  std::optional<Motion> with_cmd;
  bool erases = false;
};

constexpr std::array kMotionKeys{
    MotionKey{"ArrowLeft", Motion::Left, Motion::WordLeft, Motion::LineStart},
    MotionKey{"ArrowRight", Motion::Right, Motion::WordRight, Motion::LineEnd},
    MotionKey{"ArrowUp", Motion::Up, {}, Motion::TextStart},
    MotionKey{"ArrowDown", Motion::Down, {}, Motion::TextEnd},
    MotionKey{"Home", Motion::LineStart, Motion::TextStart, Motion::TextStart},
    MotionKey{"End", Motion::LineEnd, Motion::TextEnd, Motion::TextEnd},
    MotionKey{"PageUp", Motion::PageUp, {}, {}},
    MotionKey{"PageDown", Motion::PageDown, {}, {}},
    MotionKey{"Backspace", Motion::Left, Motion::WordLeft, Motion::LineStart, true},
    MotionKey{"Delete", Motion::Right, Motion::WordRight, Motion::LineEnd, true},
};

bool is_plain(const KeyPress& press) { return !press.control && !press.alt && !press.meta; }

std::optional<Motion> motion_of(const MotionKey& row, const KeyPress& press, Keyboard keyboard) {
  if (is_plain(press)) return row.plain;
  if (is_shortcut(press, keyboard)) return keyboard == Keyboard::Mac ? row.with_cmd : row.by_word;
  const bool option = keyboard == Keyboard::Mac && !press.control && !press.meta;
  return option ? row.by_word : std::nullopt;
}

std::optional<Action> plain_command(const KeyPress& press) {
  if (press.key == "Enter")
    return press.shift ? TextCommand::ShiftBreakLine : TextCommand::BreakLine;
  if (press.key == "F1") return OpenMenu{Menu::Commands};
  if (press.key == "Tab") return press.shift ? TextCommand::BackTab : TextCommand::Tab;
  if (press.key == "Escape") return TextCommand::Escape;
  return std::nullopt;
}

std::optional<Action> shortcut_command(const KeyPress& press, Keyboard keyboard) {
  if (press.key == "z") return press.shift ? TextCommand::Redo : TextCommand::Undo;
  if (press.key == "s") return press.shift ? FileCommand::SaveAs : FileCommand::Save;
  // Some layouts need Shift for the slash.
  if (press.key == "/") return TextCommand::ToggleComment;
  if (press.shift) return std::nullopt;
  if (press.key == "f" || (press.key == "h" && keyboard == Keyboard::Pc)) return FindCommand::Open;
  if (press.key == ".") return InspectorCommand::NextRewrite;
  if (press.key == ",") return InspectorCommand::PreviousRewrite;
  if (press.key == "]") return LessonCommand::NextStep;
  if (press.key == "[") return LessonCommand::PreviousStep;
  if (press.key == "b") return TextCommand::GoToDefinition;
  if (press.key == "i") return TextCommand::Describe;
  if (press.key == "k") return OpenMenu{Menu::Commands};
  if (press.key == "o") return FileCommand::Open;
  if (press.key == "Enter") return RunCommand::PlayOrPause;
  if (press.key == "y" && keyboard == Keyboard::Pc) return TextCommand::Redo;
  if (press.key == "a") return TextCommand::SelectAll;
  return std::nullopt;
}

}  // namespace

bool is_shortcut(const KeyPress& press, Keyboard keyboard) {
  const bool mac = keyboard == Keyboard::Mac;
  return !press.alt && press.meta == mac && press.control != mac;
}

std::optional<Action> action_for(const KeyPress& press, Keyboard keyboard) {
  if (press.alt && !press.control && !press.meta && !press.shift) {
    if (press.key == "ArrowDown") return InspectorCommand::NextChange;
    if (press.key == "ArrowUp") return InspectorCommand::PreviousChange;
  }
  for (const MotionKey& row : kMotionKeys) {
    if (row.key != press.key) continue;
    const std::optional<Motion> motion = motion_of(row, press, keyboard);
    // Shift+Delete cuts, and Ctrl+Shift+Delete is the browser's.
    if (!motion || (press.key == "Delete" && press.shift)) return std::nullopt;
    if (row.erases) return Erase{*motion};
    return MoveCaret{*motion, press.shift};
  }
  // On a Mac, Cmd+Space belongs to the system.
  if (press.key == " " && is_shortcut(press, Keyboard::Pc)) return TextCommand::Complete;
  if (is_plain(press)) return plain_command(press);
  return is_shortcut(press, keyboard) ? shortcut_command(press, keyboard) : std::nullopt;
}

}  // namespace kumiko::ui
