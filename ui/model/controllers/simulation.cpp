#include "ui/model/controllers/simulation.hpp"

#include <fmt/format.h>

namespace kumiko::ui {

void SimulationController::handle(RunCommand command) {
  const bool starts = command == RunCommand::PlayOrPause || command == RunCommand::Step;
  if (starts && workspace_.settings.simulation.feeds.empty())
    return outbox_.follow_with(OpenMenu{Menu::Feeds});
  const bool pauses = command == RunCommand::PlayOrPause && player_.is_playing();
  if (starts && !pauses && is_stuck())
    return outbox_.notify(session_.step_has_failed()
                              ? "The last step failed. Reset the simulation, or mend the schema"
                              : "The simulation needs results to go on from");
  if (command != RunCommand::Stop) session_.resume();
  switch (command) {
    case RunCommand::Resume: return;
    case RunCommand::Stop:
      player_.pause();
      return tasks_.current() ? tasks_.cancel() : session_.stop();
    case RunCommand::PlayOrPause: return player_.is_playing() ? player_.pause() : player_.play();
    case RunCommand::Step: return player_.step_once();
    case RunCommand::Reset:
      player_.pause();
      outbox_.dismiss_complaint();
      return session_.input_changed();
  }
}

void SimulationController::handle(const SetSimulation& action) {
  Simulation& simulation = workspace_.settings.simulation;
  if (simulation.feeds != action.simulation.feeds) {
    player_.pause();
    outbox_.dismiss_complaint();
    workspace_.is_work = true;
    // The state came from the old feeds, and without any there would be no sign of it.
    if (session_.steps() > 0) session_.input_changed();
  }
  simulation = action.simulation;
  if (player_.is_playing()) player_.play();  // The new speed counts from now.
  if (action.returns_to_menu) outbox_.follow_with(OpenMenu{Menu::Feeds});
}

bool SimulationController::is_stuck() const {
  return !session_.is_busy() && !session_.is_stopped() && !session_.results_are_current();
}

void SimulationController::follow_session() {
  // Playing goes on once a schema is mended, but a single step must not fire that late.
  if (session_.step_has_failed() || (is_stuck() && !player_.is_playing())) player_.pause();
}

bool SimulationController::step() {
  player_.count_step(workspace_.settings.simulation.steps_per_second);
  try {
    session_.step(workspace_.settings.simulation);
  } catch (const engine::FeedError& error) {
    player_.pause();
    outbox_.complain(fmt::format("The simulation cannot go on: {}.", error.what()),
                     Choice{"Set up", {ViewCommand::DismissBanner, OpenMenu{Menu::Feeds}}});
    return false;
  }
  return true;
}

}  // namespace kumiko::ui
