#include "ui/model/controllers/simulation.hpp"

#include <fmt/format.h>

namespace kumiko::ui {

void SimulationController::handle(RunCommand command) {
  const bool starts = command == RunCommand::PlayOrPause || command == RunCommand::Step;
  if (starts && workspace_.settings.simulation.feeds.empty())
    return outbox_.follow_with(OpenMenu{Menu::Feeds});
  if (command != RunCommand::Stop) session_.resume();
  switch (command) {
    case RunCommand::Resume: return;
    case RunCommand::Stop:
      player_.pause();
      return tasks_.current() ? tasks_.cancel() : session_.stop();
    case RunCommand::PlayOrPause: return player_.is_playing() ? player_.pause() : player_.play();
    case RunCommand::Step: return player_.step_once();
    case RunCommand::Reset: player_.pause(); return session_.input_changed();
  }
}

void SimulationController::handle(const SetSimulation& action) {
  Simulation& simulation = workspace_.settings.simulation;
  if (simulation.feeds != action.simulation.feeds) {
    player_.pause();
    workspace_.is_work = true;
    // The state came from the old feeds, and without any there would be no sign of it.
    if (session_.steps() > 0) session_.input_changed();
  }
  simulation = action.simulation;
  if (player_.is_playing()) player_.play();  // The new speed counts from now.
  if (action.returns_to_menu) outbox_.follow_with(OpenMenu{Menu::Feeds});
}

bool SimulationController::step() {
  player_.count_step(workspace_.settings.simulation.steps_per_second);
  try {
    session_.step(workspace_.settings.simulation);
  } catch (const engine::FeedError& error) {
    player_.pause();
    outbox_.show_banner({fmt::format("The simulation cannot go on: {}.", error.what()), true,
                         Choice{"Set up", {ViewCommand::DismissBanner, OpenMenu{Menu::Feeds}}}});
    return false;
  }
  return true;
}

}  // namespace kumiko::ui
