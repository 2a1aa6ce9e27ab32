// Messages, menus and questions.

#include "ui/model/menus.hpp"
#include "ui/model/playground.hpp"

namespace kumiko::ui {

/// Gives whether the open dialog took the action. Keys never reach the text behind it.
bool Playground::steer_dialog(const Action& action) {
  if (!dialog_) return false;
  const bool has_field = dialog_->contents().field != Dialog::Field::None;
  if (const auto* move = std::get_if<MoveCaret>(&action)) {
    const bool is_upright = move->motion == Motion::Up || move->motion == Motion::Down;
    if (has_field && !is_upright) return false;
    dialog_->move_highlight(move->motion == Motion::Down || move->motion == Motion::Right);
    return true;
  }
  if (const auto* command = std::get_if<TextCommand>(&action)) {
    switch (*command) {
      case TextCommand::Escape: dialog_.reset(); return true;
      case TextCommand::Tab:
      case TextCommand::BackTab: dialog_->move_highlight(*command == TextCommand::Tab); return true;
      case TextCommand::BreakLine:
      case TextCommand::ShiftBreakLine:
        if (dialog_->highlighted()) handle(Choose{*dialog_->highlighted()});
        return true;
      default: return !has_field;
    }
  }
  if (std::holds_alternative<Erase>(action) && !has_field && dialog_->highlighted())
    handle(Choose{*dialog_->highlighted(), true});
  if (std::holds_alternative<TypeText>(action) || std::holds_alternative<PasteText>(action) ||
      std::holds_alternative<Erase>(action))
    return !has_field;
  if (std::holds_alternative<FindCommand>(action)) dialog_.reset();
  return false;
}

void Playground::handle(const ShowNotice& action) { notice_ = action.text; }

void Playground::handle(const ShowBanner& action) { banner_ = {action.text}; }

void Playground::handle(const ShowFailure& action) { banner_ = {action.text, true}; }

void Playground::handle(const OpenMenu& action) {
  last_anchor_ = action.anchor;
  const bool lists_library = action.menu == Menu::File || action.menu == Menu::Commands;
  if (lists_library) library_->refresh();
  handle(ask(menu_for(action, *this)));
  if (!lists_library) return;
  listing_menu_ = action;
  listed_entries_ = library_->entries();
}

void Playground::handle(const Ask& action) {
  dialog_.emplace(action.dialog);
  listing_menu_.reset();
  completion_.reset();
  editor(kDialogField).reset(action.dialog->field_text);
  editor(kDialogField).select_all();
}

void Playground::handle(const Choose& action) {
  if (!dialog_ || action.index >= dialog_->item_count()) return;
  const Choice choice = dialog_->item(action.index);
  if (action.removes && !choice.removal) return;
  dialog_.reset();
  if (action.removes) return apply(*choice.removal);
  for (const Action& each : choice.actions) apply(each);
}

void Playground::handle(const Reply& action) {
  requests_.emplace_back(
      Answered{[take = action.take, text = document(kDialogField).text()] { take(text); }});
}

}  // namespace kumiko::ui
