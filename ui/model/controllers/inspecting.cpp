#include "ui/model/controllers/inspecting.hpp"

#include <algorithm>

namespace kumiko::ui {

void InspectorController::handle(InspectorCommand command) {
  InspectorSettings& view = workspace_.settings.inspector;
  switch (command) {
    case InspectorCommand::NextRewrite: return step_rewrite(true);
    case InspectorCommand::PreviousRewrite: return step_rewrite(false);
    case InspectorCommand::StopStepping: return view.columns.stepping.reset();
    case InspectorCommand::TogglePresenting: view.is_presenting = !view.is_presenting;
  }
}

void InspectorController::handle(DebugCommand command) { inspector_.debug(command); }

void InspectorController::handle(const Select& action) {
  workspace_.subject = action.subject;
  if (std::holds_alternative<CellSubject>(action.subject) && !workspace_.pass_pipeline().is_mlir())
    workspace_.settings.inspector.tab = InspectorTab::Values;
  inspector_.reveal_selection(std::nullopt);
}

void InspectorController::handle(const HoverOver& action) {
  Subject subject;
  const std::optional<std::size_t> column = workspace_.pass_pipeline().column_of(action.pane);
  const std::size_t place = action.place.value_or(SIZE_MAX);
  if (action.pane == kInspectorPane) {
    if (place < inspector_.page().rows.size()) subject = inspector_.page().rows[place].source;
  } else if (action.place && action.pane.kind == Pane::Kind::Schema) {
    subject = SourceSubject{action.pane.index, {place, place + 1}};
  } else if (column && *column < workspace_.pass_pipeline().columns().size() &&
             place <= panes_.document(action.pane).buffer().size()) {
    subject = inspector_.subject_at(*column, panes_.document(action.pane).buffer(), place);
  }
  inspector_.hover(subject, action.pane, action.is_resting);
}

void InspectorController::handle(const SetInspectorSettings& action) {
  workspace_.settings.inspector = action.view;
  if (panes_.focus() == kInspectorPane && !action.view.tab)
    panes_.set_focus(workspace_.shown_schema());
}

void InspectorController::handle(const PressRow& action) { inspector_.press(action.key); }

void InspectorController::handle(const StepRewrites& action) {
  workspace_.settings.inspector.columns.stepping = {workspace_.pass_pipeline()[action.column].name,
                                                    action.rewrites};
  panes_.handle(ShowStage{action.column});
}

void InspectorController::follow_caret() {
  const Selection caret = panes_.document(panes_.focus()).selection();
  if (panes_.focus().kind == Pane::Kind::Schema) {
    workspace_.subject = SourceSubject{panes_.focus().index, caret.range()};
  } else if (const auto column = workspace_.pass_pipeline().column_of(panes_.focus())) {
    workspace_.subject = inspector_.subject_at(*column, panes_.document(panes_.focus()).buffer(),
                                               caret.range().begin);
  } else {
    return;
  }
  inspector_.update(workspace_, session_);
  inspector_.reveal_selection(panes_.focus());
}

bool InspectorController::intercept(const Action& action) {
  if (panes_.keyboard_pane() != kInspectorPane) return false;
  if (const auto* move = std::get_if<MoveCaret>(&action)) {
    const bool is_sideways = move->motion == Motion::Left || move->motion == Motion::Right;
    if (!is_sideways) {
      inspector_.move_cursor(move->motion);
    } else if (workspace_.settings.inspector.tab == InspectorTab::Debug) {
      inspector_.debug(move->motion == Motion::Right ? DebugCommand::Step : DebugCommand::Back);
    }
    return true;
  }
  const auto* command = std::get_if<TextCommand>(&action);
  if (command == nullptr || *command != TextCommand::BreakLine) return false;
  if (const auto row = inspector_.cursor())
    for (const Action& each : inspector_.page().rows[*row].actions) outbox_.follow_with(each);
  return true;
}

/// Passes over rewrites in the declarations that are filtered out.
void InspectorController::step_rewrite(bool forwards) {
  const ColumnOptions& options = workspace_.settings.inspector.columns;
  std::size_t column = workspace_.settings.layout.current_stage();
  if (options.stepping && !workspace_.pass_pipeline()[column].is_pass())
    column = workspace_.pass_pipeline().find(options.stepping->stage).value_or(column);
  const std::optional<std::size_t> stage =
      inspector_.view_state().stage_of(workspace_.pass_pipeline()[column]);
  if (!stage || inspector_.text(column).rewrites == 0)
    return outbox_.handle(ShowNotice{"Choose a pass that changed something, to step through it"});

  const inspect::LirStage& made = (*session_.pipeline())[*stage];
  const lir::DeclarationId only = made.code->module.find(options.declaration);
  std::vector<std::size_t> stops{0};
  std::size_t number = 0;
  for (const passes::Remark& remark : made.remarks.all()) {
    if (!is_applied(remark.reason)) continue;
    ++number;
    if (!only || remark.declaration == only) stops.push_back(number);
  }
  const std::size_t now =
      inspector_.text(column).rewrites_shown.value_or(forwards ? 0 : number + 1);
  const auto later = std::ranges::upper_bound(stops, now);
  const auto not_earlier = std::ranges::lower_bound(stops, now);
  if (forwards && later == stops.end())
    return outbox_.handle(ShowNotice{"That was the last rewrite"});
  if (!forwards && not_earlier == stops.begin()) return;
  handle(StepRewrites{column, forwards ? *later : *std::prev(not_earlier)});
}

}  // namespace kumiko::ui
