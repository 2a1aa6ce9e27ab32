#pragma once

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/tasks.hpp"
#include "ui/model/session/player.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The simulation controller plays, steps and resets a simulation, and stops and resumes work.
class SimulationController {
 public:
  SimulationController(Workspace& workspace, Session& session, Outbox& outbox, TaskRunner& tasks)
      : workspace_(workspace), session_(session), outbox_(outbox), tasks_(tasks) {}

  void handle(RunCommand command);
  void handle(const SetSimulation& action);

  /// Feeds the results back as the next input. Returns false, and shows why, if they do not fit.
  bool step();
  /// Call this when the session has done some work.
  void follow_session();
  void pause() { player_.pause(); }
  [[nodiscard]] const Player& player() const { return player_; }

 private:
  [[nodiscard]] bool is_stuck() const;

  Workspace& workspace_;
  Session& session_;
  Outbox& outbox_;
  TaskRunner& tasks_;

  Player player_;
};

}  // namespace kumiko::ui
