#include "ui/model/controllers/editing.hpp"
#include "ui/model/language/json_token.hpp"

namespace kumiko::ui {
std::string_view EditingController::as_typed(std::string_view text) const {
  const bool is_one_line =
      panes_.keyboard_pane().kind == Pane::Kind::Field && !dialogs_.has_lines();
  return is_one_line ? text.substr(0, text.find_first_of("\r\n")) : text;
}

void EditingController::handle(TextCommand command) {
  const Pane pane = panes_.keyboard_pane();
  switch (command) {
    case TextCommand::BreakLine:
    case TextCommand::ShiftBreakLine:
      if (pane == kReplaceField) return find_.handle(FindCommand::Replace);
      if (pane != kFindField) return edit(TextCommand::BreakLine);
      return find_.handle(command == TextCommand::BreakLine ? FindCommand::Next
                                                            : FindCommand::Previous);
    case TextCommand::Undo:
    case TextCommand::Redo: return undo(command == TextCommand::Redo);
    case TextCommand::ToggleComment: return edit(command);
    case TextCommand::Tab: return tab(true);
    case TextCommand::BackTab: return tab(false);
    case TextCommand::Escape: return escape();
    case TextCommand::SelectAll: return panes_.editor(pane).select_all();
    case TextCommand::Copy:
    case TextCommand::Cut: return copy(command == TextCommand::Cut);
    case TextCommand::Paste: return outbox_.request(ReadClipboard{});
    case TextCommand::Complete: return assist_.suggest(true);
    case TextCommand::Describe: return assist_.describe(assist_.symbol_at_caret());
    case TextCommand::GoToDefinition: return assist_.go_to_definition();
  }
}

void EditingController::handle(const TypeText& action) {
  if (Document* text = writable()) text->type(as_typed(action.text));
}

void EditingController::handle(const PasteText& action) {
  const Document& input = workspace_.input.document;
  const std::string_view start =
      json_token(action.text, action.text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (panes_.keyboard_pane() == kInputPane && workspace_.has_blank_input() &&
      (start == "{" || start == "["))
    panes_.editor(kInputPane).select_all();
  const bool replaces_input = workspace_.large_input || input.selected_text() == input.text();
  const bool is_new_input = panes_.keyboard_pane() == kInputPane && replaces_input;
  if (is_new_input && action.text.size() >= LargeInput::kSmallest) {
    if (workspace_.large_input && workspace_.large_input->is_only_copy) saving_.keep_copy();
    input_.handle(SetText{kInputPane, action.text});
  } else if (Document* text = writable()) {
    text->paste(as_typed(action.text));
  }
  if (is_new_input && workspace_.has_blank_schema()) input_.infer_input_block();
}

void EditingController::handle(const MoveCaret& action) {
  if (panes_.has_text(panes_.keyboard_pane()))
    return panes_.editor(panes_.keyboard_pane()).move(action.motion, action.extend);
  if (panes_.focus() == kResultsPane) scroll_keys_ = {scroll_keys_.first + 1, action.motion};
}

void EditingController::handle(const Erase& action) {
  if (Document* text = writable()) text->erase(action.motion);
}

void EditingController::field_changed() {
  if (dialogs_.dialog()) {
    dialogs_.field_changed();
  } else if (panes_.focused_field()) {
    find_.field_changed();
  }
}

bool EditingController::tab_moves_focus() const {
  return !dialogs_.dialog() && !panes_.focused_field() &&
         (escaped_ || !panes_.focus().is_file() || !panes_.has_text(panes_.focus()));
}

Document* EditingController::writable() {
  const Pane pane = panes_.keyboard_pane();
  if (pane.is_editable() && panes_.has_text(pane)) return &panes_.editor(pane);
  outbox_.notify(pane == kInputPane ? "This input is too large to edit here"
                 : pane.is_column() ? "To change a stage's LIR, choose “Edit by hand” in its menu"
                                    : "Only the schema and the input can be edited");
  return nullptr;
}

void EditingController::tab(bool forwards) {
  if (panes_.focused_field()) {
    const bool can_replace =
        panes_.focused_field() == kFindField && panes_.searched_pane()->is_editable();
    panes_.handle(Focus{can_replace ? kReplaceField : kFindField});
    panes_.editor(*panes_.focused_field()).select_all();
  } else if (tab_moves_focus()) {
    panes_.handle(Focus{panes_.neighbour(forwards).value_or(panes_.focus())});
  } else if (forwards) {
    panes_.editor(panes_.focus()).indent();
  } else {
    panes_.editor(panes_.focus()).outdent();
  }
}

void EditingController::escape() {
  if (panes_.searched_pane()) {
    panes_.close_find_bar();
  } else if (tasks_.current() || session_.progress()) {
    outbox_.follow_with(RunCommand::Stop);
  } else if (!outbox_.banner() && workspace_.settings.layout.maximized) {
    outbox_.follow_with(Maximize{});
  } else if (!outbox_.banner() && workspace_.settings.inspector.is_presenting) {
    outbox_.follow_with(InspectorCommand::TogglePresenting);
  } else {
    outbox_.dismiss_banner();
  }
}

void EditingController::undo(bool is_redo) {
  const bool is_in_find_bar = panes_.focused_field() && !dialogs_.dialog();
  Document* text = is_in_find_bar && find_.has_just_replaced()
                       ? &panes_.editor(panes_.searched_pane().value())
                       : writable();
  if (text != nullptr) is_redo ? text->redo() : text->undo();
}

/// Without a selection, it is the caret's line that is taken.
void EditingController::copy(bool cuts) {
  const Pane pane = panes_.keyboard_pane();
  if (!panes_.has_text(pane)) return outbox_.follow_with(Export{pane});
  const Document& text = panes_.document(pane);
  const TextRange range = text.selection().empty() ? text.caret_line() : text.selection().range();
  if (range.empty()) return;
  outbox_.request(CopyText{panes_.copied_text(pane, range)});
  if (Document* edited = cuts ? writable() : nullptr) edited->replace(range, "");
}

void EditingController::edit(TextCommand command) {
  Document* text = writable();
  if (text == nullptr) return;
  if (command == TextCommand::BreakLine) text->break_line();
  if (command != TextCommand::ToggleComment) return;
  if (panes_.keyboard_pane().kind == Pane::Kind::Schema)
    return text->toggle_comment(comment_mark(text->language()));
  outbox_.notify("Only a schema can have comments");
}

}  // namespace kumiko::ui
