// Changing which passes run, and editing LIR by hand.

#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::handle(const ChangePasses& action) {
  if (recipe().is_mlir()) return;
  if (recipe().edit_column() && !action.recipe.edit_column()) {
    if (workspace_.edit.is_changed()) keep_copy();
    workspace_.edit = Workspace::blank().edit;
  }
  // Columns are known by their places, which are about to change.
  if (searched_pane_ && searched_pane_->is_column()) close_find_bar();
  const bool had_column_focus = focus_.is_column();
  if (had_column_focus) focus_ = shown_schema();

  Settings& changed = workspace_.settings;
  changed.change_recipe(action.recipe);
  // Copies get other identities when the passes change.
  if (std::holds_alternative<OpSubject>(workspace_.subject))
    workspace_.subject = subject_at(study_.chosen().span, study_.scene().files);
  if (action.column_to_show) changed.layout.show_stage(*action.column_to_show);
  if (had_column_focus) focus_ = recipe().pane_of(layout().current_stage());
  workspace_.is_work = workspace_.is_work || !changed.study.lesson;
  session_.passes_changed();
  study_.update(workspace_, session_);
  if (action.returns_to_menu) handle(OpenMenu{Menu::Passes, last_anchor_});
}

void Playground::handle(const EditByHand& action) {
  const std::shared_ptr<const Listing> listing = study_.text(action.column).listing;
  if (!listing || !session_.stages_are_current())
    return handle(ShowNotice{"This stage has no LIR to edit yet"});
  if (!recipe().edit_column() && recipe().steps().size() == Recipe::kMostSteps)
    return handle(ShowNotice{"Remove a pass first, to make room for the edit"});
  // There is one edit at a time.
  const std::string after = recipe()[action.column].name;
  if (const auto old = recipe().edit_column()) handle(ChangePasses{recipe().without(*old)});
  const std::size_t column = recipe().find(after).value_or(recipe().first_lir());
  workspace_.edit = File(Language::Listing, workspace_.edit.name, listing->text());
  handle(ChangePasses{recipe().with(inspect::kHandEdit, column), column + 1});
  handle(Focus{kEditPane});
}

}  // namespace kumiko::ui
