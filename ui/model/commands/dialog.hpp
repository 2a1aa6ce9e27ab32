#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/model/commands/actions.hpp"

// Dialogs and banners are what the playground asks and tells the user, each with the actions that
// it offers.

namespace kumiko::ui {

struct Choice {
  std::string label;
  Actions actions;  ///< Without any, it is a heading.
  std::string detail;
  bool is_checked = false;
  std::optional<Action> removal;
};

/// A dialog is a menu or a question. Both are data, so that the keyboard and screen readers reach
/// them all.
struct Dialog {
  enum class Field {
    None,
    Filter,
    Entry,
    Text,  ///< It has several lines, and each edit takes effect at once through `on_edit`.
  };

  std::string title;
  std::string message;
  std::vector<Choice> choices;
  std::vector<Choice> buttons;  ///< Enter presses the first.
  Field field = Field::None;
  std::string field_text;
  std::optional<Anchor> anchor;
  bool has_tall_rows = false;  ///< Details stand below their labels, and not beside them.
  std::optional<Action> on_edit;
};

inline Ask ask(Dialog dialog) { return {std::make_shared<const Dialog>(std::move(dialog))}; }
inline Choice cancel_button(std::string label = "Cancel") {
  return {std::move(label), {ShowNotice{}}};
}

/// A dialog on the screen. Its items are the choices that pass the filter, and then the buttons.
class OpenDialog {
 public:
  explicit OpenDialog(std::shared_ptr<const Dialog> dialog);

  [[nodiscard]] const Dialog& contents() const { return *dialog_; }
  [[nodiscard]] std::size_t choice_count() const { return shown_.size(); }
  [[nodiscard]] std::size_t item_count() const { return shown_.size() + dialog_->buttons.size(); }
  [[nodiscard]] const Choice& item(std::size_t index) const;
  [[nodiscard]] std::optional<std::size_t> highlighted() const { return highlighted_; }

  void filter(std::string_view text);
  /// Passes over headings, and goes round at the ends.
  void move_highlight(bool forwards);

 private:
  std::shared_ptr<const Dialog> dialog_;
  std::vector<std::size_t> shown_;
  std::optional<std::size_t> highlighted_;
};

/// A message that stays until it is dismissed.
struct Banner {
  std::string text;
  bool is_failure = false;
  std::optional<Choice> offer;
  bool is_about_texts = false;  ///< An edit may have mended its cause, and so dismisses it.
};

}  // namespace kumiko::ui
