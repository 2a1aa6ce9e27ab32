#include "ui/model/playground.hpp"

#include <fmt/format.h>

#include <utility>

#include "ui/model/examples.hpp"

namespace kumiko::ui {
namespace {

/// The typed tree, the first loops and the last: the whole story in three columns.
std::vector<std::size_t> stages_open_at_first() {
  std::size_t first_lir = 0;
  while (driver::stages()[first_lir].kind != driver::StageKind::Lir) ++first_lir;
  return {first_lir - 1, first_lir, driver::stages().size() - 1};
}

bool is(const Action& action, Command command) {
  const Command* held = std::get_if<Command>(&action);
  return held != nullptr && *held == command;
}

/// Whether an action only reports on the surroundings, and is nothing that a person did.
bool is_report(const Action& action) {
  return std::holds_alternative<FitPane>(action) ||
         std::holds_alternative<FollowSystemTheme>(action);
}

bool answers_close_question(const Action& action) {
  return is(action, Command::Escape) || is(action, Command::RequestClose) ||
         is(action, Command::ConfirmClose);
}

}  // namespace

Playground::Playground(const Origin& origin, Keyboard keyboard, ModuleLoader loader)
    : workspace_(origin),
      session_(std::move(loader)),
      layout_(driver::stages().size(), stages_open_at_first()),
      keyboard_(keyboard) {}

void Playground::apply(const Action& action) {
  if (!is_report(action)) {
    if (closing_ == Closing::Asking && !answers_close_question(action)) return;
    notice_.clear();
    copied_pane_.reset();
  }
  const auto revision = [&](Pane pane) { return document(pane).buffer().revision(); };
  const std::uint64_t schema_revision = revision(kSchemaPane);
  const std::uint64_t input_revision = revision(kInputPane);

  std::visit([&](const auto& details) { handle(details); }, action);

  if (!is_report(action)) escaped_ = is(action, Command::Escape);
  if (revision(kSchemaPane) != schema_revision) session_.schema_changed();
  if (revision(kInputPane) != input_revision) session_.input_changed();
}

bool Playground::press(const KeyPress& press) {
  const std::optional<Action> action = action_for(press, keyboard_);
  if (!action) return false;
  // Past the first or the last pane, the focus belongs to the browser.
  const bool is_tab = is(*action, Command::Tab) || is(*action, Command::BackTab);
  if (is_tab && tab_moves_focus() && !neighbour(!press.shift)) return false;
  apply(*action);
  return true;
}

void Playground::work(Milliseconds time) {
  const auto start = std::chrono::steady_clock::now();
  do {
    session_.step(workspace_);
  } while (session_.is_busy() && std::chrono::steady_clock::now() - start < time);
}

const Document& Playground::document(Pane pane) const {
  if (pane.is_editable()) return workspace_.document(pane);
  return pane == kResultsPane ? session_.results_document() : session_.stage_document(pane.stage);
}

Document& Playground::editor(Pane pane) {
  return const_cast<Document&>(std::as_const(*this).document(pane));
}

Document* Playground::writable() {
  if (focus_.is_editable()) return &editor(focus_);
  notice_ = "Only the schema and the input can be edited";
  return nullptr;
}

std::string_view Playground::title(Pane pane) {
  switch (pane.kind) {
    case Pane::Kind::Schema: return "Schema";
    case Pane::Kind::Input: return "Input";
    case Pane::Kind::Results: return "Results";
    case Pane::Kind::Stage: break;
  }
  return driver::stages()[pane.stage].title;
}

bool Playground::is_stale(Pane pane) const {
  if (pane.is_editable()) return false;
  return pane == kResultsPane ? session_.results_are_stale() : session_.stages_are_stale();
}

std::optional<std::string> Playground::take_copied_text() {
  return std::exchange(copied_text_, std::nullopt);
}

bool Playground::tab_moves_focus() const { return escaped_ || !focus_.is_editable(); }

std::optional<Pane> Playground::neighbour(bool forwards) const {
  switch (focus_.kind) {
    case Pane::Kind::Schema: return forwards ? std::optional(kInputPane) : std::nullopt;
    case Pane::Kind::Input: return forwards ? kResultsPane : kSchemaPane;
    case Pane::Kind::Results: return forwards ? Pane::of_stage(0) : kInputPane;
    case Pane::Kind::Stage: break;
  }
  if (!forwards) return focus_.stage == 0 ? kResultsPane : Pane::of_stage(focus_.stage - 1);
  if (focus_.stage + 1 == driver::stages().size()) return std::nullopt;
  return Pane::of_stage(focus_.stage + 1);
}

void Playground::tab(bool forwards) {
  if (tab_moves_focus()) {
    handle(Focus{neighbour(forwards).value_or(focus_)});
  } else if (forwards) {
    editor(focus_).indent();
  } else {
    editor(focus_).outdent();
  }
}

void Playground::copy_selection() {
  const std::string_view selected = document(focus_).selected_text();
  if (!selected.empty()) copied_text_ = std::string(selected);
}

void Playground::edit(Command command) {
  Document* text = writable();
  if (text == nullptr) return;
  if (command == Command::BreakLine) text->break_line();
  if (command == Command::Undo) workspace_.undo(focus_);
  if (command == Command::Redo) workspace_.redo(focus_);
  if (command == Command::Cut && !text->selection().empty()) text->erase(Motion::Left);
}

void Playground::handle(Command command) {
  switch (command) {
    case Command::BreakLine:
    case Command::Undo:
    case Command::Redo: return edit(command);
    case Command::Tab: return tab(true);
    case Command::BackTab: return tab(false);
    case Command::SelectAll: return editor(focus_).select_all();
    case Command::Copy: return copy_selection();
    case Command::Cut: copy_selection(); return edit(command);
    case Command::ToggleTheme: return layout_.toggle_theme();
    case Command::LargerText: return layout_.change_text_size(1);
    case Command::SmallerText: return layout_.change_text_size(-1);
    case Command::FoldAll: return layout_.set_all_folded(true);
    case Command::UnfoldAll: return layout_.set_all_folded(false);
    case Command::Escape: closing_ = Closing::No; return;
    case Command::RequestClose:
      closing_ = workspace_.has_edits() ? Closing::Asking : Closing::Yes;
      return;
    case Command::ConfirmClose: closing_ = Closing::Yes; return;
  }
}

void Playground::handle(const TypeText& action) {
  if (Document* text = writable()) text->type(action.text);
}

void Playground::handle(const PasteText& action) {
  if (Document* text = writable()) text->paste(action.text);
}

void Playground::handle(const MoveCaret& action) {
  editor(focus_).move(action.motion, action.extend);
}

void Playground::handle(const Erase& action) {
  if (Document* text = writable()) text->erase(action.motion);
}

void Playground::handle(const Focus& action) {
  focus_ = action.pane;
  if (focus_.kind == Pane::Kind::Stage) layout_.show_stage(focus_.stage);
}

void Playground::handle(const PointAt& action) {
  focus_ = action.pane;
  editor(focus_).point_at(action.offset, action.unit);
}

void Playground::handle(const ExtendTo& action) {
  focus_ = action.pane;
  editor(focus_).extend_to(action.offset);
}

void Playground::handle(const GoTo& action) {
  focus_ = action.pane;
  editor(focus_).select(Selection::at(action.offset));
}

void Playground::handle(const SetText& action) {
  if (action.pane.is_editable()) editor(action.pane).replace_all(action.text);
}

void Playground::handle(const CopyPane& action) {
  copied_text_ = document(action.pane).text();
  copied_pane_ = action.pane;
  notice_ = fmt::format("Copied: {}", title(action.pane));
}

void Playground::handle(const FitPane& action) { editor(action.pane).set_room(action.room); }

void Playground::handle(const OpenExample& action) {
  const bool covers_edits = workspace_.has_edits();
  workspace_.open(example_origin(action.index));
  // Undo must reach an editor.
  focus_ = kSchemaPane;
  if (covers_edits) notice_ = "Undo brings your text back";
}

void Playground::handle(const ShowStage& action) {
  layout_.show_stage(action.stage);
  if (focus_.kind == Pane::Kind::Stage) focus_.stage = action.stage;
}

void Playground::handle(const FoldStage& action) { layout_.set_folded(action.stage, true); }

void Playground::handle(const ResizeStage& action) {
  layout_.resize_column(action.stage, action.width);
}

void Playground::handle(const MoveDivider& action) {
  layout_.move_divider(action.divider, action.fraction);
}

void Playground::handle(const FollowSystemTheme& action) {
  layout_.follow_system_theme(action.theme);
}

void Playground::handle(const ShowNotice& action) { notice_ = action.text; }

}  // namespace kumiko::ui
