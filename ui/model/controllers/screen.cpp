#include "ui/model/controllers/screen.hpp"

#include <fmt/format.h>

#include "ui/model/persistence/format.hpp"

namespace kumiko::ui {

void ScreenController::handle(ViewCommand command) {
  switch (command) {
    case ViewCommand::CloseAllStages: return workspace_.settings.layout.set_all_open(false);
    case ViewCommand::OpenAllStages:
      workspace_.settings.layout.arrangement = Arrangement::Stages;
      return workspace_.settings.layout.set_all_open(true);
    case ViewCommand::DismissBanner: return outbox_.dismiss_banner();
    case ViewCommand::ToggleTheme: appearance_.toggle_theme(); break;
    case ViewCommand::LargerText: appearance_.change_text_size(1); break;
    case ViewCommand::SmallerText: appearance_.change_text_size(-1); break;
  }
  try {
    host_.storage->write_local("appearance", write_appearance(appearance_));
  } catch (const StorageError& error) {
    outbox_.notify(fmt::format("This will not be remembered: {}", error.what()));
  }
}

void ScreenController::handle(const KeepStage& action) {
  workspace_.settings.layout.set_kept(action.stage, action.is_kept);
  panes_.handle(ShowStage{action.stage});
}

void ScreenController::handle(const CloseStage& action) {
  const Pane pane = workspace_.pass_pipeline().pane_of(action.stage);
  if (panes_.searched_pane() == pane) panes_.close_find_bar();
  if (panes_.focus() == pane) panes_.set_focus(workspace_.shown_schema());
  // The others stay as they are, and no earlier stage takes the room.
  Layout& layout = workspace_.settings.layout;
  layout.shows_earlier = false;
  for (const std::size_t column : inspector_.shown().columns) {
    layout.set_open(column, column != action.stage);
    if (column != action.stage && layout.current_stage() == action.stage)
      layout.make_current(column);
  }
}

void ScreenController::handle(const Arrange& action) {
  Layout& layout = workspace_.settings.layout;
  layout.arrangement = action.arrangement;
  layout.maximized.reset();
  if (action.arrangement == Arrangement::Stages || panes_.focus().area() < Area::Stages) return;
  panes_.close_find_bar();
  panes_.set_focus(workspace_.shown_schema());
}

void ScreenController::handle(const Maximize& action) {
  Layout& layout = workspace_.settings.layout;
  // Keys must not go to a pane that is out of sight.
  if (action.area && panes_.focus().area() != action.area) {
    const std::array panes{workspace_.shown_schema(), kInputPane, kResultsPane,
                           workspace_.pass_pipeline().pane_of(layout.current_stage()),
                           kInspectorPane};
    panes_.close_find_bar();
    panes_.handle(Focus{panes.at(static_cast<std::size_t>(*action.area))});
  }
  layout.maximized = action.area;
}

void ScreenController::handle(const ShowInput& action) {
  if (panes_.searched_pane() == kInputPane) panes_.close_find_bar();
  if (action.is_shown || panes_.focus() == kInputPane)
    panes_.handle(Focus{action.is_shown ? kInputPane : workspace_.shown_schema()});
  workspace_.settings.layout.shows_input = action.is_shown;
}

void ScreenController::handle(const ResizeStage& action) {
  workspace_.settings.layout.resize_column(action.stage, action.width);
}

void ScreenController::handle(const MoveDivider& action) {
  workspace_.settings.layout.move_divider(action.divider, action.fraction);
}

void ScreenController::handle(const FollowSystemTheme& action) {
  appearance_.system_theme = action.theme;
}

void ScreenController::handle(const ChooseView& action) {
  if (panes_.searched_pane() == kResultsPane) panes_.close_find_bar();
  workspace_.settings.results = action.choice;
}

void ScreenController::handle(const ToggleTreeRow& action) {
  session_.results().toggle(action.path);
}

void ScreenController::load_appearance() {
  try {
    read_appearance(host_.storage->read_local("appearance").value_or(""), appearance_);
  } catch (const StorageError&) {
    appearance_ = {};  // The default will do.
  }
}

}  // namespace kumiko::ui
