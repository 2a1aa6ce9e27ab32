#pragma once

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/workspaces.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The lesson controller goes through the steps of a lesson. Each step starts from the lesson's
/// own text, so that its claims hold.
class LessonController {
 public:
  LessonController(const Workspace& workspace, Outbox& outbox, WorkspaceController& workspaces)
      : workspace_(workspace), outbox_(outbox), workspaces_(workspaces) {}

  void handle(const OpenLesson& action);
  void handle(LessonCommand command);

 private:
  const Workspace& workspace_;
  Outbox& outbox_;
  WorkspaceController& workspaces_;
};

}  // namespace kumiko::ui
