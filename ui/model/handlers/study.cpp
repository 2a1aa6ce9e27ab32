// Selecting and pointing, the inspector, and stepping through a pass.

#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::follow_caret() {
  const Selection caret = document(focus_).selection();
  if (focus_.kind == Pane::Kind::Schema) {
    workspace_.subject = SourceSubject{focus_.index, caret.range()};
  } else if (const auto column = recipe().column_of(focus_)) {
    workspace_.subject = study_.subject_at(*column, document(focus_).buffer(), caret.range().begin);
  } else {
    return;
  }
  study_.update(workspace_, session_);
  study_.reveal_selection(focus_);
}

/// Gives whether the inspector took the action.
bool Playground::steer_inspector(const Action& action) {
  if (keyboard_pane() != kInspectorPane) return false;
  if (const auto* move = std::get_if<MoveCaret>(&action)) {
    const bool is_sideways = move->motion == Motion::Left || move->motion == Motion::Right;
    if (!is_sideways) {
      study_.move_cursor(move->motion);
    } else if (settings().study.inspector == InspectorTab::Debug) {
      study_.debug(move->motion == Motion::Right ? DebugCommand::Step : DebugCommand::Back);
    }
    return true;
  }
  const auto* command = std::get_if<TextCommand>(&action);
  if (command == nullptr || *command != TextCommand::BreakLine) return false;
  if (const auto row = study_.cursor())
    for (const Action& each : Actions(study_.page().rows[*row].actions)) apply(each);
  return true;
}

void Playground::handle(const Select& action) {
  workspace_.subject = action.subject;
  if (std::holds_alternative<CellSubject>(action.subject) && !recipe().is_mlir())
    workspace_.settings.study.inspector = InspectorTab::Values;
  study_.reveal_selection(std::nullopt);
}

void Playground::handle(const HoverOver& action) {
  Subject subject;
  const std::optional<std::size_t> column = recipe().column_of(action.pane);
  const std::size_t place = action.place.value_or(SIZE_MAX);
  if (action.pane == kInspectorPane) {
    if (place < study_.page().rows.size()) subject = study_.page().rows[place].source;
  } else if (action.place && action.pane.kind == Pane::Kind::Schema) {
    subject = SourceSubject{action.pane.index, {place, place + 1}};
  } else if (column && *column < recipe().columns().size() &&
             place <= document(action.pane).buffer().size()) {
    subject = study_.subject_at(*column, document(action.pane).buffer(), place);
  }
  study_.hover(subject, action.pane, action.is_resting);
}

void Playground::handle(const SetStudyView& action) {
  workspace_.settings.study = action.view;
  if (focus_ == kInspectorPane && !action.view.inspector) focus_ = shown_schema();
}

void Playground::handle(const PressRow& action) { study_.press(action.key); }

void Playground::handle(DebugCommand command) { study_.debug(command); }

void Playground::handle(const StepRewrites& action) {
  workspace_.settings.study.columns.stepping = {recipe()[action.column].name, action.rewrites};
  handle(ShowStage{action.column});
}

/// Passes over rewrites in the declarations that are filtered out.
void Playground::step_rewrite(bool forwards) {
  const ColumnOptions& options = settings().study.columns;
  std::size_t column = layout().current_stage();
  if (options.stepping && !recipe()[column].is_pass())
    column = recipe().find(options.stepping->stage).value_or(column);
  const std::optional<std::size_t> stage = study_.scene().stage_of(recipe()[column]);
  if (!stage || study_.text(column).rewrites == 0)
    return handle(ShowNotice{"Choose a pass that changed something, to step through it"});

  const inspect::LirStage& made = (*session_.pipeline())[*stage];
  const lir::DeclarationId only = made.code->module.find(options.declaration);
  std::vector<std::size_t> stops{0};
  std::size_t number = 0;
  for (const passes::Remark& remark : made.remarks.all()) {
    if (!is_applied(remark.reason)) continue;
    ++number;
    if (!only || remark.declaration == only) stops.push_back(number);
  }
  const std::size_t now = study_.text(column).rewrites_shown.value_or(forwards ? 0 : number + 1);
  const auto later = std::ranges::upper_bound(stops, now);
  const auto not_earlier = std::ranges::lower_bound(stops, now);
  if (forwards && later == stops.end()) return handle(ShowNotice{"That was the last rewrite"});
  if (!forwards && not_earlier == stops.begin()) return;
  handle(StepRewrites{column, forwards ? *later : *std::prev(not_earlier)});
}

void Playground::handle(StudyCommand command) {
  StudyView& view = workspace_.settings.study;
  switch (command) {
    case StudyCommand::NextRewrite: return step_rewrite(true);
    case StudyCommand::PreviousRewrite: return step_rewrite(false);
    case StudyCommand::StopStepping: return view.columns.stepping.reset();
    case StudyCommand::NextLessonStep: return turn_lesson(true);
    case StudyCommand::PreviousLessonStep: return turn_lesson(false);
    case StudyCommand::TogglePresenting: view.is_presenting = !view.is_presenting;
  }
}

}  // namespace kumiko::ui
