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
  void handle(const PressRow& action);
  void handle(const StepRewrites& action);

  /// Selects what is under the caret.
  void follow_caret();
  /// Returns whether the inspector has the keyboard and took the action.
  bool intercept(const Action& action);

 private:
  void step_rewrite(bool forwards);

  Workspace& workspace_;
  const Session& session_;
  Inspector& inspector_;
  Outbox& outbox_;
  PaneController& panes_;
};

}  // namespace kumiko::ui
