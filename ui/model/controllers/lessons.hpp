#pragma once

#include <functional>
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/workspaces.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The lesson controller goes through the steps of a lesson, and lets a teacher make one. Each step
/// starts from its own texts, so that what it says is true.
class LessonController {
 public:
  LessonController(Workspace& workspace, Outbox& outbox, DialogController& dialogs,
                   SavingController& saving, WorkspaceController& workspaces)
      : workspace_(workspace),
        outbox_(outbox),
        dialogs_(dialogs),
        saving_(saving),
        workspaces_(workspaces) {}

  void handle(const OpenLesson& action);
  void handle(LessonCommand command);

 private:
  void go_to(std::size_t step);
  void go_on(std::size_t step);
  void add_step();
  void edit_text();
  /// Changes the steps, which makes the lesson the workspace's own. `change` returns the step that
  /// the view is then at.
  void change_steps(const std::function<std::size_t(std::vector<LessonStep>&)>& change);

  Workspace& workspace_;
  Outbox& outbox_;
  DialogController& dialogs_;
  SavingController& saving_;
  WorkspaceController& workspaces_;
};

}  // namespace kumiko::ui
