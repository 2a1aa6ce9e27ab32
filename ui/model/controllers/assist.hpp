#pragma once

#include <optional>

#include "ui/model/controllers/dialogs.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/language/completion.hpp"
#include "ui/model/language/tip.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The assist controller gives the help that comes from knowing the language: completion, tips
/// and going to a definition.
class AssistController {
 public:
  AssistController(const Workspace& workspace, const Session& session, Outbox& outbox,
                   const DialogController& dialogs, PaneController& panes)
      : workspace_(workspace),
        session_(session),
        outbox_(outbox),
        dialogs_(dialogs),
        panes_(panes) {}

  void handle(const Hover& action);
  void handle(const AcceptSuggestion& action);

  /// Lists completions at the caret. `is_wanted` says that the user asked for them.
  void suggest(bool is_wanted);
  /// Returns whether the list of completions took the action. Any other action closes it.
  bool intercept(const Action& action);
  [[nodiscard]] std::optional<Symbol> symbol_at_caret() const;
  void describe(const std::optional<Symbol>& symbol);
  void go_to_definition();
  /// The value in a tip is evaluated in steps, after the tip has appeared.
  [[nodiscard]] bool tip_needs_work() const;
  void work_on_tip();
  void close_completion() { completion_.reset(); }
  void close_tip() { tip_.reset(); }
  void refresh_tip_value() { tip_value_ = TipValue::Wanted; }

  [[nodiscard]] const std::optional<Completion>& completion() const { return completion_; }
  [[nodiscard]] const std::optional<Tip>& tip() const { return tip_; }
  [[nodiscard]] bool knows_tip_value() const { return tip_value_ == TipValue::Known; }

 private:
  const Workspace& workspace_;
  const Session& session_;
  Outbox& outbox_;
  const DialogController& dialogs_;
  PaneController& panes_;

  enum class TipValue { Wanted, Begun, Known };

  std::optional<Completion> completion_;
  std::optional<Tip> tip_;
  TipValue tip_value_ = TipValue::Known;
};

}  // namespace kumiko::ui
