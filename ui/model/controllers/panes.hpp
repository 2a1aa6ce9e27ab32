#pragma once

#include <optional>
#include <string>

#include "ui/model/controllers/dialogs.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The pane controller knows which pane has the focus and which is being searched, and finds the
/// document that each pane shows.
class PaneController {
 public:
  PaneController(Workspace& workspace, Session& session, const Inspector& inspector,
                 const DialogController& dialogs)
      : workspace_(workspace), session_(session), inspector_(inspector), dialogs_(dialogs) {}

  void handle(const Focus& action);
  void handle(const PointAt& action);
  void handle(const ExtendTo& action);
  void handle(const GoTo& action);
  void handle(const FitPane& action);
  void handle(const ShowStage& action);

  void open_find_bar();
  /// This does not look at the searched pane, which may be gone by now.
  void close_find_bar();
  /// Returns the pane that keys go to, which may be a one-line field.
  [[nodiscard]] Pane keyboard_pane() const;
  /// Returns the pane that Tab or Shift+Tab moves to, if there is one.
  [[nodiscard]] std::optional<Pane> neighbour(bool forwards) const;
  [[nodiscard]] const Document& document(Pane pane) const;
  Document& editor(Pane pane);
  /// Whole lines of a column are given as the stage's exact text.
  [[nodiscard]] std::string copied_text(Pane pane, TextRange range) const;
  [[nodiscard]] std::string_view title(Pane pane) const;
  [[nodiscard]] View view() const;
  /// A large input and a picture of the results have no text to move in.
  [[nodiscard]] bool has_text(Pane pane) const;
  /// Returns whether a pane shows what an earlier text gave.
  [[nodiscard]] bool is_stale(Pane pane) const;
  [[nodiscard]] Pane focus() const { return focus_; }
  /// Unlike the `Focus` action, this changes neither the layout nor the schema in sight.
  void set_focus(Pane pane) { focus_ = pane; }
  [[nodiscard]] const std::optional<Pane>& focused_field() const { return focused_field_; }
  [[nodiscard]] const std::optional<Pane>& searched_pane() const { return searched_pane_; }

 private:
  void bring_into_sight(std::size_t column);

  Workspace& workspace_;
  Session& session_;
  const Inspector& inspector_;
  const DialogController& dialogs_;

  Pane focus_ = kSchemaPane;
  std::optional<Pane> focused_field_;
  std::optional<Pane> searched_pane_;
  Document find_field_{Language::Plain};
  Document replace_field_{Language::Plain};
  Document no_text_{Language::Plain};
};

}  // namespace kumiko::ui
