// Moving, typing and finding in whichever pane has the keyboard.

#include "core/base/encoding.hpp"
#include "ui/model/playground.hpp"
#include "ui/model/results/value_display.hpp"

namespace kumiko::ui {
namespace {

std::string_view for_pane(Pane pane, std::string_view text) {
  return pane.kind == Pane::Kind::Field ? text.substr(0, text.find_first_of("\r\n")) : text;
}

}  // namespace

bool Playground::has_text(Pane pane) const {
  if (pane == kInputPane) return !workspace_.large_input;
  if (pane == kInspectorPane) return false;
  return pane != kResultsPane || view() == View::Json;
}

Document* Playground::writable() {
  const Pane pane = keyboard_pane();
  if (pane.is_editable() && has_text(pane)) return &editor(pane);
  notice_ = pane == kInputPane ? "This input is too large to edit here"
            : pane.is_column() ? "To change a stage's LIR, choose “Edit by hand” in its menu"
                               : "Only the schema and the input can be edited";
  return nullptr;
}

bool Playground::tab_moves_focus() const {
  return !dialog_ && !focused_field_ && (escaped_ || !focus_.is_file() || !has_text(focus_));
}

std::optional<Pane> Playground::neighbour(bool forwards) const {
  switch (focus_.kind) {
    case Pane::Kind::Schema: return forwards ? std::optional(kInputPane) : std::nullopt;
    case Pane::Kind::Input: return forwards ? kResultsPane : shown_schema();
    case Pane::Kind::Results: return forwards ? Pane::of_stage(0) : kInputPane;
    case Pane::Kind::Inspector:
      return forwards ? std::nullopt
                      : std::optional(recipe().pane_of(recipe().columns().size() - 1));
    default: break;
  }
  const std::size_t column = recipe().column_of(focus_).value_or(0);
  if (!forwards) return column == 0 ? kResultsPane : recipe().pane_of(column - 1);
  if (column + 1 < recipe().columns().size()) return recipe().pane_of(column + 1);
  return settings().study.inspector ? std::optional(kInspectorPane) : std::nullopt;
}

void Playground::tab(bool forwards) {
  if (focused_field_) {
    const bool can_replace = focused_field_ == kFindField && searched_pane_->is_editable();
    handle(Focus{can_replace ? kReplaceField : kFindField});
    editor(*focused_field_).select_all();
  } else if (tab_moves_focus()) {
    handle(Focus{neighbour(forwards).value_or(focus_)});
  } else if (forwards) {
    editor(focus_).indent();
  } else {
    editor(focus_).outdent();
  }
}

void Playground::escape() {
  if (searched_pane_) {
    close_find_bar();
  } else if (chore_ || session_.progress()) {
    handle(RunCommand::Stop);
  } else if (!banner_ && settings().study.is_presenting) {
    handle(StudyCommand::TogglePresenting);
  } else {
    banner_.reset();
  }
}

void Playground::edit(TextCommand command) {
  Document* text = writable();
  if (text == nullptr) return;
  if (command == TextCommand::BreakLine) text->break_line();
  if (command == TextCommand::Undo) text->undo();
  if (command == TextCommand::Redo) text->redo();
  if (command == TextCommand::Cut && !text->selection().empty()) text->erase(Motion::Left);
  if (command != TextCommand::ToggleComment) return;
  if (keyboard_pane().kind == Pane::Kind::Schema)
    return text->toggle_comment(comment_mark(text->language()));
  notice_ = "Only a schema can have comments";
}

void Playground::handle(TextCommand command) {
  const Pane pane = keyboard_pane();
  switch (command) {
    case TextCommand::BreakLine:
    case TextCommand::ShiftBreakLine:
      if (pane == kReplaceField) return handle(FindCommand::Replace);
      if (pane != kFindField) return edit(TextCommand::BreakLine);
      return handle(command == TextCommand::BreakLine ? FindCommand::Next : FindCommand::Previous);
    case TextCommand::Undo:
    case TextCommand::Redo:
    case TextCommand::ToggleComment: return edit(command);
    case TextCommand::Tab: return tab(true);
    case TextCommand::BackTab: return tab(false);
    case TextCommand::Escape: return escape();
    case TextCommand::SelectAll: return editor(pane).select_all();
    case TextCommand::Copy:
    case TextCommand::Cut:
      if (!has_text(pane)) return handle(Export{pane});
      if (!document(pane).selection().empty())
        requests_.emplace_back(CopyText{std::string(document(pane).selected_text())});
      if (command == TextCommand::Cut) edit(command);
      return;
    case TextCommand::Complete: return suggest(true);
    case TextCommand::Describe: return describe(symbol_at_caret());
    case TextCommand::GoToDefinition: return go_to_definition();
  }
}

const std::vector<TextRange>& Playground::matches() const {
  return finder_.matches(document(searched_pane_.value()), query());
}

const std::vector<TextRange>* Playground::matches_in(Pane pane) const {
  if (searched_pane_ == pane) return &matches();
  const std::optional<std::size_t> column = recipe().column_of(pane);
  if (!column || !searched_pane_ || !searched_pane_->is_column()) return nullptr;
  return &study_.text(*column).finder.matches(document(pane), query());
}

/// It does not look at the searched pane, which may be gone by now.
void Playground::close_find_bar() {
  searched_pane_.reset();
  focused_field_.reset();
}

void Playground::handle(FindCommand command) {
  if (command == FindCommand::Open) {
    if (focus_ == kResultsPane) workspace_.settings.results.view = View::Json;
    if (focus_ == kInspectorPane) handle(Focus{recipe().pane_of(layout().current_stage())});
    if (!has_text(focus_)) return handle(ShowNotice{"This input is too large to search here"});
    const std::string selected(document(focus_).selected_text());
    if (!selected.empty() && selected.find('\n') == std::string::npos)
      editor(kFindField).reset(selected);
    editor(kFindField).select_all();
    searched_pane_ = focus_;
    focused_field_ = kFindField;
  }
  if (!searched_pane_) return;
  Document& text = editor(*searched_pane_);
  const std::string& replacement = document(kReplaceField).text();
  switch (command) {
    case FindCommand::Open: return;
    case FindCommand::Close: return close_find_bar();
    case FindCommand::Next: return finder_.select_from(text, query(), text.selection().range().end);
    case FindCommand::Previous: return finder_.select_previous(text, query());
    case FindCommand::ToggleCase: matches_case_ = !matches_case_; return;
    case FindCommand::Replace:
      if (searched_pane_->is_editable()) finder_.replace(text, query(), replacement);
      return;
    case FindCommand::ReplaceAll:
      if (searched_pane_->is_editable())
        notice_ = "Replaced " + counted(finder_.replace_all(text, query(), replacement), "place");
  }
}

void Playground::field_changed() {
  if (dialog_) {
    dialog_->filter(document(kDialogField).text());
  } else if (focused_field_ == kFindField) {
    Document& text = editor(*searched_pane_);
    finder_.select_from(text, query(), text.selection().range().begin);
  }
}

void Playground::handle(const TypeText& action) {
  if (Document* text = writable()) text->type(for_pane(keyboard_pane(), action.text));
}

void Playground::handle(const PasteText& action) {
  const Document& input = workspace_.input.document;
  const bool replaces_input = workspace_.large_input || input.selected_text() == input.text();
  const bool is_new_input = keyboard_pane() == kInputPane && replaces_input;
  if (is_new_input && action.text.size() >= LargeInput::kSmallest) {
    if (workspace_.large_input && workspace_.large_input->is_only_copy) keep_copy();
    handle(SetText{kInputPane, action.text});
  } else if (Document* text = writable()) {
    text->paste(for_pane(keyboard_pane(), action.text));
  }
  if (is_new_input && workspace_.has_blank_schema()) infer_input_block();
}

void Playground::handle(const MoveCaret& action) {
  if (has_text(keyboard_pane())) return editor(keyboard_pane()).move(action.motion, action.extend);
  if (focus_ == kResultsPane) scroll_keys_ = {scroll_keys_.first + 1, action.motion};
}

void Playground::handle(const Erase& action) {
  if (Document* text = writable()) text->erase(action.motion);
}

void Playground::handle(const Focus& action) {
  const Pane pane = action.pane;
  if (pane == kDialogField) return;
  focused_field_.reset();
  if (pane.kind == Pane::Kind::Field) {
    if (searched_pane_) focused_field_ = pane;
    focus_ = searched_pane_.value_or(focus_);
    return;
  }
  if (const auto column = recipe().column_of(pane)) {
    Layout& columns = workspace_.settings.layout;
    pane == focus_ ? columns.make_current(*column) : columns.show_stage(*column);
  }
  focus_ = pane;
  if (pane.kind != Pane::Kind::Schema || pane == shown_schema()) return;
  if (searched_pane_ == shown_schema()) searched_pane_ = pane;
  workspace_.settings.shown_schema = pane.index;
  session_.tab_changed(workspace_);
}

void Playground::handle(const PointAt& action) {
  if (action.pane.is_column()) focus_ = action.pane;  // It is in sight already.
  handle(Focus{action.pane});
  editor(action.pane).point_at(action.offset, action.unit);
}

void Playground::handle(const ExtendTo& action) {
  if (action.pane.is_column()) focus_ = action.pane;
  handle(Focus{action.pane});
  editor(action.pane).extend_to(action.offset);
}

void Playground::handle(const GoTo& action) {
  handle(Focus{action.pane});
  editor(focus_).select(Selection::at(action.offset));
}

void Playground::handle(const SetText& action) {
  if (action.pane == kInputPane &&
      (workspace_.large_input || action.text.size() >= LargeInput::kSmallest)) {
    workspace_.large_input.reset();
    if (searched_pane_ == kInputPane) close_find_bar();
    text_changed(false);
    workspace_.is_work = true;
    if (action.text.size() >= LargeInput::kSmallest) {
      workspace_.set_input(
          std::make_shared<SourceFile>(SourceFile{"input.json", decode_text(action.text)}));
      if (workspace_.large_input) workspace_.large_input->is_only_copy = true;
      return;
    }
  }
  if (action.pane.is_file() || action.pane == kEditPane)
    editor(action.pane).replace_all(action.text);
}

void Playground::handle(const FitPane& action) {
  // The column may have gone since it was drawn.
  if (action.pane.kind == Pane::Kind::Stage && action.pane.index >= recipe().columns().size())
    return;
  editor(action.pane).set_room(action.room);
}

}  // namespace kumiko::ui
