// The layout, the views of the results, and running: stopping work and playing a simulation.

#include <fmt/format.h>

#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::handle(ViewCommand command) {
  switch (command) {
    case ViewCommand::FoldAll: return workspace_.settings.layout.set_all_folded(true);
    case ViewCommand::UnfoldAll: return workspace_.settings.layout.set_all_folded(false);
    case ViewCommand::DismissBanner: return banner_.reset();
    case ViewCommand::ToggleTheme: appearance_.toggle_theme(); break;
    case ViewCommand::LargerText: appearance_.change_text_size(1); break;
    case ViewCommand::SmallerText: appearance_.change_text_size(-1); break;
  }
  try {
    host_.storage->write_local("appearance", write_appearance(appearance_));
  } catch (const StorageError& error) {
    notice_ = fmt::format("This will not be remembered: {}", error.what());
  }
}

void Playground::handle(const ShowStage& action) {
  workspace_.settings.layout.show_stage(action.stage);
  if (focus_.is_column()) handle(Focus{recipe().pane_of(action.stage)});
}

void Playground::handle(const FoldStage& action) {
  if (searched_pane_ == recipe().pane_of(action.stage)) close_find_bar();
  workspace_.settings.layout.set_folded(action.stage, true);
}

void Playground::handle(const ResizeStage& action) {
  workspace_.settings.layout.resize_column(action.stage, action.width);
}

void Playground::handle(const MoveDivider& action) {
  workspace_.settings.layout.move_divider(action.divider, action.fraction);
}

void Playground::handle(const FollowSystemTheme& action) {
  appearance_.system_theme = action.theme;
}

void Playground::handle(const ChooseView& action) {
  if (searched_pane_ == kResultsPane) close_find_bar();
  workspace_.settings.results = action.choice;
}

void Playground::handle(const ToggleTreeRow& action) { session_.results().toggle(action.path); }

void Playground::handle(const SetSimulation& action) {
  Simulation& simulation = workspace_.settings.simulation;
  if (simulation.feeds != action.simulation.feeds) {
    player_.pause();
    workspace_.is_work = true;
    // The state came from the old feeds, and without any there would be no sign of it.
    if (session_.steps() > 0) session_.input_changed();
  }
  simulation = action.simulation;
  if (player_.is_playing()) player_.play();  // The new speed counts from now.
  if (action.returns_to_menu) handle(OpenMenu{Menu::Feeds});
}

void Playground::handle(RunCommand command) {
  const bool starts = command == RunCommand::PlayOrPause || command == RunCommand::Step;
  if (starts && settings().simulation.feeds.empty()) return handle(OpenMenu{Menu::Feeds});
  if (command != RunCommand::Stop) session_.resume();
  switch (command) {
    case RunCommand::Resume: return;
    case RunCommand::Stop: player_.pause(); return chore_ ? chore_.reset() : session_.stop();
    case RunCommand::PlayOrPause: return player_.is_playing() ? player_.pause() : player_.play();
    case RunCommand::Step: return player_.step_once();
    case RunCommand::Reset: player_.pause(); return session_.input_changed();
  }
}

void Playground::step_simulation() {
  player_.count_step(settings().simulation.steps_per_second);
  tip_value_ = TipValue::Wanted;
  try {
    session_.step(settings().simulation);
  } catch (const engine::FeedError& error) {
    player_.pause();
    ++change_count_;
    banner_ = {fmt::format("The simulation cannot go on: {}.", error.what()), true,
               Choice{"Set up", {ViewCommand::DismissBanner, OpenMenu{Menu::Feeds}}}};
  }
}

}  // namespace kumiko::ui
