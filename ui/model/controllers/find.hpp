#pragma once

#include <vector>

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/editor/finder.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/results/cell_search.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The find controller finds and replaces text in the pane whose find bar is open.
class FindController {
 public:
  FindController(Workspace& workspace, const Session& session, const Inspector& inspector,
                 Outbox& outbox, PaneController& panes)
      : workspace_(workspace),
        session_(session),
        inspector_(inspector),
        outbox_(outbox),
        panes_(panes) {}

  void handle(FindCommand command);

  /// Call this when the text of one of the bar's fields has changed.
  void field_changed();
  /// While this holds, Undo in the bar takes back the replacement and not the typing.
  [[nodiscard]] bool has_just_replaced() const { return has_just_replaced_; }

  /// The table of results is searched in steps.
  [[nodiscard]] bool has_work() const;
  void work();
  /// Null unless the table is being searched for the present query.
  [[nodiscard]] const CellSearch* cell_search() const;
  [[nodiscard]] Query query() const;
  [[nodiscard]] const std::vector<TextRange>& matches() const;
  /// A search in one column marks its matches in all. Returns null if the pane is not searched.
  [[nodiscard]] const std::vector<TextRange>* matches_in(Pane pane) const;

 private:
  void open();
  [[nodiscard]] bool searches_cells() const;

  Workspace& workspace_;
  const Session& session_;
  const Inspector& inspector_;
  Outbox& outbox_;
  PaneController& panes_;

  bool matches_case_ = false;
  bool matches_whole_words_ = false;
  bool has_just_replaced_ = false;
  Finder finder_;
  std::optional<CellSearch> cell_search_;
};

}  // namespace kumiko::ui
