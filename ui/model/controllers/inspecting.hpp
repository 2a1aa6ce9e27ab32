#pragma once

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The inspector controller changes what is selected and pointed at, drives the inspector, and
/// steps through the rewrites of a pass.
class InspectorController {
 public:
  InspectorController(Workspace& workspace, const Session& session, Inspector& inspector,
                      Outbox& outbox, PaneController& panes)
      : workspace_(workspace),
        session_(session),
        inspector_(inspector),
        outbox_(outbox),
        panes_(panes) {}

  void handle(InspectorCommand command);
  void handle(DebugCommand command);
  void handle(const Select& action);
  void handle(const HoverOver& action);
  void handle(const SetInspectorSettings& action);
  void handle(const ChooseStage& action);
  void handle(const FitScreen& action) { inspector_.fit_screen(action); }
  void handle(const ToggleFold& action) { inspector_.toggle_fold(action.key); }
  void handle(const PressRow& action);
  void handle(const StepRewrites& action);

  /// Selects what is under the caret.
  void follow_caret();
  /// Once the schema has compiled, a filter follows its declaration to a new name, or else ends.
  void follow_filtered_declaration();
  /// Returns whether the inspector, or a fold in a column, took the action.
  bool intercept(const Action& action);

 private:
  bool toggle_fold_at_caret(std::size_t column);
  /// Returns false if there is no such rewrite.
  bool step_rewrite(std::size_t column, bool forwards);
  void step_on_request(bool forwards);
  void advance(bool forwards);

  Workspace& workspace_;
  const Session& session_;
  Inspector& inspector_;
  Outbox& outbox_;
  PaneController& panes_;
  /// The pipeline before the present one, if it had the declaration that is filtered by.
  std::shared_ptr<const inspect::Pipeline> last_filtered_;
};

}  // namespace kumiko::ui
