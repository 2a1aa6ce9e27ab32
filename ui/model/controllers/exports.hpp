#pragma once

#include <string>

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/controllers/tasks.hpp"
#include "ui/model/controllers/workspaces.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The export controller makes what leaves the playground: copies, downloads, generated code,
/// golden cases and handouts.
class ExportController {
 public:
  ExportController(const Workspace& workspace, const Session& session, const Inspector& inspector,
                   Outbox& outbox, TaskRunner& tasks, const PaneController& panes,
                   WorkspaceController& workspaces)
      : workspace_(workspace),
        session_(session),
        inspector_(inspector),
        outbox_(outbox),
        tasks_(tasks),
        panes_(panes),
        workspaces_(workspaces) {}

  void handle(const Export& action);
  void handle(ExportCommand command);

 private:
  void export_golden_case();
  void export_handout();
  void export_runnable_mlir(bool opens_it);
  void open_mlir(const std::string& program);

  const Workspace& workspace_;
  const Session& session_;
  const Inspector& inspector_;
  Outbox& outbox_;
  TaskRunner& tasks_;
  const PaneController& panes_;
  WorkspaceController& workspaces_;
};

}  // namespace kumiko::ui
