#pragma once

#include "ui/model/controllers/host.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The screen controller changes the layout, the theme, the text size and the view of the
/// results.
class ScreenController {
 public:
  ScreenController(const Host& host, Workspace& workspace, Session& session,
                   const Inspector& inspector, Outbox& outbox, PaneController& panes)
      : host_(host),
        workspace_(workspace),
        session_(session),
        inspector_(inspector),
        outbox_(outbox),
        panes_(panes) {}

  void handle(ViewCommand command);
  void handle(const KeepStage& action);
  void handle(const CloseStage& action);
  void handle(const Arrange& action);
  void handle(const Maximize& action);
  void handle(const ShowInput& action);
  void handle(const ResizeStage& action);
  void handle(const MoveDivider& action);
  void handle(const FollowSystemTheme& action);
  void handle(const ChooseView& action);
  void handle(const ToggleTreeRow& action);

  void load_appearance();
  [[nodiscard]] const Appearance& appearance() const { return appearance_; }

 private:
  const Host& host_;
  Workspace& workspace_;
  Session& session_;
  const Inspector& inspector_;
  Outbox& outbox_;
  PaneController& panes_;

  Appearance appearance_;
};

}  // namespace kumiko::ui
