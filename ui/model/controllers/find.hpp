#pragma once

#include <vector>

#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/editor/finder.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The find controller finds and replaces text in the pane whose find bar is open.
class FindController {
 public:
  FindController(Workspace& workspace, const Inspector& inspector, Outbox& outbox,
                 PaneController& panes)
      : workspace_(workspace), inspector_(inspector), outbox_(outbox), panes_(panes) {}

  void handle(FindCommand command);

  /// Call this when the text to find has changed.
  void select_nearest_match();
  [[nodiscard]] Query query() const;
  [[nodiscard]] const std::vector<TextRange>& matches() const;
  /// A search in one column marks its matches in all. Returns null if the pane is not searched.
  [[nodiscard]] const std::vector<TextRange>* matches_in(Pane pane) const;

 private:
  Workspace& workspace_;
  const Inspector& inspector_;
  Outbox& outbox_;
  PaneController& panes_;

  bool matches_case_ = false;
  Finder finder_;
};

}  // namespace kumiko::ui
