#include "ui/model/controllers/screen.hpp"

#include <fmt/format.h>

#include "ui/model/persistence/format.hpp"

namespace kumiko::ui {

void ScreenController::handle(ViewCommand command) {
  switch (command) {
    case ViewCommand::FoldAll: return workspace_.settings.layout.set_all_folded(true);
    case ViewCommand::UnfoldAll: return workspace_.settings.layout.set_all_folded(false);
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

void ScreenController::handle(const FoldStage& action) {
  if (panes_.searched_pane() == workspace_.pass_pipeline().pane_of(action.stage))
    panes_.close_find_bar();
  workspace_.settings.layout.set_folded(action.stage, true);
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
