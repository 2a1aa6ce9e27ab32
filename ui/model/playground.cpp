#include "ui/model/playground.hpp"

#include <tuple>
#include <utility>

#include "ui/model/save_status.hpp"

namespace kumiko::ui {
namespace {

constexpr std::chrono::milliseconds kSettingsDelay{300};
constexpr std::chrono::milliseconds kBetweenProgressFrames{200};

template <class... Kinds>
bool is_one_of(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

/// Whether an action only reports on the surroundings, and is nothing that a person did.
bool is_report(const Action& action) {
  return is_one_of<FitPane, FollowSystemTheme, Hover, HoverOver, StorageAnswered>(action);
}

bool is(const Action& action, TextCommand command) {
  const TextCommand* held = std::get_if<TextCommand>(&action);
  return held != nullptr && *held == command;
}

}  // namespace

Playground::Playground(Host host, std::optional<Workspace> workspace)
    : host_(std::move(host)),
      session_(host_.loader),
      library_(std::make_unique<Library>(host_.storage)) {
  try {
    read_appearance(host_.storage->read_local("appearance").value_or(""), appearance_);
  } catch (const StorageError&) {
    appearance_ = {};  // The usual one will do.
  }
  study_.update(workspace_, session_);
  note_revisions();
  if (workspace) open_new(std::move(*workspace));
  follow_library();
}

void Playground::apply(const Action& action) {
  apply_to_workspace(action);
  if (save_due_ && is_one_of<TypeText, Erase, TextCommand>(action))
    last_change_ = Library::Change::Typing;
  if (save_due_) forget_link();
  // The pointer's moves are many, and storage has no part in them.
  if (!is_report(action) || is_one_of<StorageAnswered>(action)) follow_library();
}

void Playground::apply_to_workspace(const Action& action) {
  const std::uint64_t opening = opening_count_;
  const std::string field =
      keyboard_pane().kind == Pane::Kind::Field ? document(keyboard_pane()).text() : "";
  const Settings settings = workspace_.settings;
  const bool was_completing = completion_.has_value();
  const auto caret = [&] { return std::pair(focus_, document(focus_).reveal_count()); };
  const auto caret_before = caret();

  if (!is_report(action)) {
    notice_.clear();
    wants_save_notice_ = false;
    tip_.reset();
  }
  if (is_report(action) ||
      (!steer_dialog(action) && !steer_completion(action) && !steer_inspector(action)))
    std::visit([&](const auto& details) { handle(details); }, action);
  if (!is_report(action)) escaped_ = is(action, TextCommand::Escape);
  if (opening_count_ != opening) return;

  const bool schema_changed = schema_revisions() != known_schema_revisions_;
  if (schema_changed || workspace_.input.document.buffer().revision() != known_input_revision_)
    text_changed(schema_changed);
  if (workspace_.edit.document.buffer().revision() != known_edit_revision_) {
    note_revisions();
    session_.passes_changed();
    workspace_.is_work = true;
    save_due_ = Player::Clock::now();
  }
  study_.update(workspace_, session_);
  if (keyboard_pane().kind == Pane::Kind::Field && document(keyboard_pane()).text() != field &&
      is_one_of<TypeText, PasteText, Erase, TextCommand>(action))
    field_changed();
  if (schema_changed &&
      (is_one_of<TypeText>(action) || (was_completing && is_one_of<Erase>(action))))
    suggest(false);
  const bool has_moved_caret = caret() != caret_before && focus_ == caret_before.first;
  if (!is_report(action) && !is_one_of<Choose, OpenLesson, StudyCommand>(action) &&
      (has_moved_caret || is_one_of<PointAt, ExtendTo, GoTo>(action)))
    follow_caret();
  if (workspace_.settings != settings && !save_due_)
    save_due_ = Player::Clock::now() + kSettingsDelay;
}

std::vector<std::uint64_t> Playground::schema_revisions() const {
  std::vector<std::uint64_t> revisions;
  revisions.reserve(workspace_.schemas.size());
  for (const File& file : workspace_.schemas)
    revisions.push_back(file.document.buffer().revision());
  return revisions;
}

void Playground::note_revisions() {
  known_schema_revisions_ = schema_revisions();
  known_input_revision_ = workspace_.input.document.buffer().revision();
  known_edit_revision_ = workspace_.edit.document.buffer().revision();
}

void Playground::text_changed(bool is_schema) {
  is_schema = is_schema || schema_revisions() != known_schema_revisions_;
  note_revisions();
  if (is_schema) {
    session_.schema_changed();
    tip_.reset();  // It asks for its value by a node of the old schema.
    follow_language();
  } else {
    session_.input_changed();
  }
  chore_.reset();
  workspace_.is_work = workspace_.is_work || !host_.has_files || workspace_.has_changed_files();
  save_due_ = Player::Clock::now();
}

bool Playground::press(const KeyPress& press) {
  std::optional<Action> action = action_for(press, host_.keyboard);
  // A presenter's remote control sends these two keys.
  if (settings().study.is_presenting && settings().study.lesson && !dialog_) {
    if (press.key == "PageDown") action = StudyCommand::NextLessonStep;
    if (press.key == "PageUp") action = StudyCommand::PreviousLessonStep;
  }
  if (!action) return false;
  // Past the first or the last pane, the focus belongs to the browser.
  const bool is_tab = is(*action, TextCommand::Tab) || is(*action, TextCommand::BackTab);
  if (is_tab && tab_moves_focus() && !neighbour(!press.shift)) return false;
  apply(*action);
  return true;
}

void Playground::work(Milliseconds time) {
  const auto shown = [&] {
    const bool shows_progress = chore_ || session_.progress();
    const auto tick = Player::Clock::now().time_since_epoch() / kBetweenProgressFrames;
    return std::tuple(session_.summary(), session_.stages_are_stale(), session_.results_are_stale(),
                      opening_count_, session_.steps(), player_.is_playing(), tip_value_,
                      library_->state(), storage_warnings(*this).size(), is_busy(),
                      study_.revision(), shows_progress ? tick : -1);
  };
  const auto before = shown();
  const auto start = Player::Clock::now();
  if (save_due_ && *save_due_ <= start) save();
  if (library_->time_until_flush() == Milliseconds(0)) {
    library_->flush();
    follow_library();
  }
  // If the program ends in between, the next start will not walk into the same work.
  if (is_evaluating()) library_->set_unfinished(true);
  while (work_one_step() && Player::Clock::now() - start < time) continue;
  if (!is_evaluating() && !session_.is_stopped()) library_->set_unfinished(false);
  if (shown() != before) ++change_count_;
}

bool Playground::work_one_step() {
  if (chore_) {
    // It is taken out first, since its effect may be an edit, and an edit ends any chore.
    Chore chore = *std::exchange(chore_, std::nullopt);
    Budget budget(kWorkPerStep);
    if (!chore.advance(*this, budget, chore.progress)) chore_ = std::move(chore);
    if (save_due_ && !chore_) save();
  } else if (session_.has_work(workspace_)) {
    session_.work(workspace_);
    if (session_.step_has_failed()) player_.pause();
  } else if (tip_needs_work()) {
    work_on_tip();
    study_.interrupt();
  } else if (study_.time_until_work() == Milliseconds(0)) {
    study_.work(workspace_, session_);
  } else if (session_.can_step() && player_.time_until_step() == Milliseconds(0)) {
    step_simulation();
  } else {
    return false;
  }
  study_.update(workspace_, session_);
  return true;
}

std::optional<Milliseconds> Playground::time_until_work() const {
  if (chore_ || session_.has_work(workspace_) || tip_needs_work()) return Milliseconds(0);
  std::optional<Milliseconds> soonest;
  const auto consider = [&](std::optional<Milliseconds> time) {
    if (time && (!soonest || *time < *soonest)) soonest = std::max(Milliseconds(0), *time);
  };
  consider(study_.time_until_work());
  consider(library_->time_until_flush());
  if (session_.can_step()) consider(player_.time_until_step());
  if (save_due_) consider(Milliseconds(*save_due_ - Player::Clock::now()));
  return soonest;
}

/// A browser lets a page copy only during the click, so a short chore is done there and then.
void Playground::start(Chore chore) {
  constexpr int kStepsAtOnce = 10;
  chore_ = std::move(chore);
  for (int step = 0; step < kStepsAtOnce && chore_; ++step) work_one_step();
}

Pane Playground::keyboard_pane() const {
  if (dialog_ && dialog_->contents().field != Dialog::Field::None) return kDialogField;
  return focused_field_.value_or(focus_);
}

const Document& Playground::document(Pane pane) const {
  switch (pane.kind) {
    case Pane::Kind::Schema:
    case Pane::Kind::Input: return workspace_.file(pane).document;
    case Pane::Kind::Results: return session_.results().json();
    case Pane::Kind::Stage: return study_.text(pane.index).document;
    case Pane::Kind::Edit: return workspace_.edit.document;
    case Pane::Kind::Inspector: return no_text_;
    case Pane::Kind::Field: break;
  }
  return fields_.at(pane.index);
}

Document& Playground::editor(Pane pane) {
  return const_cast<Document&>(std::as_const(*this).document(pane));
}

std::string_view Playground::title(Pane pane) const {
  switch (pane.kind) {
    case Pane::Kind::Schema: return recipe().is_mlir() ? "Program" : "Schema";
    case Pane::Kind::Input: return recipe().is_mlir() ? "Arguments" : "Input";
    case Pane::Kind::Results: return "Results";
    case Pane::Kind::Stage: return recipe()[pane.index].title;
    case Pane::Kind::Edit: return "Your edit";
    case Pane::Kind::Inspector: return "Inspector";
    case Pane::Kind::Field: break;
  }
  return pane == kFindField ? "Find" : pane == kReplaceField ? "Replace with" : "Text";
}

bool Playground::is_stale(Pane pane) const {
  if (pane.is_editable()) return false;
  return pane == kResultsPane ? session_.results_are_stale() : session_.stages_are_stale();
}

}  // namespace kumiko::ui
