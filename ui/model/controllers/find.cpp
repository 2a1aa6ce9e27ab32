#include "ui/model/controllers/find.hpp"

#include "ui/model/results/value_display.hpp"

namespace kumiko::ui {

void FindController::handle(FindCommand command) {
  if (command == FindCommand::Open) {
    if (panes_.focus() == kResultsPane) workspace_.settings.results.view = View::Json;
    if (panes_.focus() == kInspectorPane)
      panes_.handle(
          Focus{workspace_.pass_pipeline().pane_of(workspace_.settings.layout.current_stage())});
    if (!panes_.has_text(panes_.focus()))
      return outbox_.handle(ShowNotice{"This input is too large to search here"});
    const std::string selected(panes_.document(panes_.focus()).selected_text());
    if (!selected.empty() && selected.find('\n') == std::string::npos)
      panes_.editor(kFindField).reset(selected);
    panes_.editor(kFindField).select_all();
    panes_.open_find_bar();
  }
  if (!panes_.searched_pane()) return;
  Document& text = panes_.editor(*panes_.searched_pane());
  const std::string& replacement = panes_.document(kReplaceField).text();
  switch (command) {
    case FindCommand::Open: return;
    case FindCommand::Close: return panes_.close_find_bar();
    case FindCommand::Next: return finder_.select_from(text, query(), text.selection().range().end);
    case FindCommand::Previous: return finder_.select_previous(text, query());
    case FindCommand::ToggleCase: matches_case_ = !matches_case_; return;
    case FindCommand::Replace:
      if (panes_.searched_pane()->is_editable()) finder_.replace(text, query(), replacement);
      return;
    case FindCommand::ReplaceAll:
      if (panes_.searched_pane()->is_editable())
        outbox_.notify("Replaced " +
                       counted(finder_.replace_all(text, query(), replacement), "place"));
  }
}

void FindController::select_nearest_match() {
  Document& text = panes_.editor(panes_.searched_pane().value());
  finder_.select_from(text, query(), text.selection().range().begin);
}

Query FindController::query() const { return {panes_.document(kFindField).text(), matches_case_}; }

const std::vector<TextRange>& FindController::matches() const {
  return finder_.matches(panes_.document(panes_.searched_pane().value()), query());
}

const std::vector<TextRange>* FindController::matches_in(Pane pane) const {
  if (panes_.searched_pane() == pane) return &matches();
  const std::optional<std::size_t> column = workspace_.pass_pipeline().column_of(pane);
  if (!column || !panes_.searched_pane() || !panes_.searched_pane()->is_column()) return nullptr;
  return &inspector_.text(*column).finder.matches(panes_.document(pane), query());
}

}  // namespace kumiko::ui
