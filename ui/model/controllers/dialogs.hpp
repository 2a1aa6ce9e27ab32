#pragma once

#include <optional>

#include "ui/model/controllers/outbox.hpp"

namespace kumiko::ui {

/// The dialog controller holds the one menu or question that is open, and its text field.
class DialogController {
 public:
  explicit DialogController(Outbox& outbox) : outbox_(outbox) {}

  void handle(const Ask& action);
  void handle(const Choose& action);
  void handle(const Reply& action);

  /// Returns whether the open dialog took the action. Keys never reach the text behind it.
  bool intercept(const Action& action);
  void show_menu(const OpenMenu& menu, Dialog contents);
  /// Replaces the choices of the open menu, and keeps what was typed into its filter.
  void update_menu(Dialog contents);
  /// Call this when the field's text has changed.
  void field_changed();
  void close() { dialog_.reset(); }

  [[nodiscard]] const std::optional<OpenDialog>& dialog() const { return dialog_; }
  [[nodiscard]] bool has_field() const {
    return dialog_ && dialog_->contents().field != Dialog::Field::None;
  }
  [[nodiscard]] bool has_lines() const {
    return dialog_ && dialog_->contents().field == Dialog::Field::Text;
  }
  [[nodiscard]] const Document& field() const { return field_; }
  /// Returns the action that opened the dialog, if the dialog is a menu.
  [[nodiscard]] std::optional<OpenMenu> menu() const { return dialog_ ? menu_ : std::nullopt; }
  /// A menu that stays open after a choice is reopened here.
  [[nodiscard]] std::optional<Anchor> last_anchor() const { return last_anchor_; }

 private:
  Outbox& outbox_;

  std::optional<OpenDialog> dialog_;
  Document field_{Language::Plain};
  std::optional<OpenMenu> menu_;
  std::optional<Anchor> last_anchor_;
};

}  // namespace kumiko::ui
