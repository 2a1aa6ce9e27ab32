#pragma once

#include "ui/model/controllers/dialogs.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/controllers/saving.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The pass controller changes which passes run, and starts an edit of LIR by hand.
class PassController {
 public:
  PassController(Workspace& workspace, Session& session, Inspector& inspector, Outbox& outbox,
                 const DialogController& dialogs, SavingController& saving, PaneController& panes)
      : workspace_(workspace),
        session_(session),
        inspector_(inspector),
        outbox_(outbox),
        dialogs_(dialogs),
        saving_(saving),
        panes_(panes) {}

  void handle(const ChangePasses& action);
  void handle(const AddPass& action);
  void handle(const EditByHand& action);

 private:
  Workspace& workspace_;
  Session& session_;
  Inspector& inspector_;
  Outbox& outbox_;
  const DialogController& dialogs_;
  SavingController& saving_;
  PaneController& panes_;
};

}  // namespace kumiko::ui
