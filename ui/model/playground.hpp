#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/model/actions.hpp"
#include "ui/model/keymap.hpp"
#include "ui/model/layout.hpp"
#include "ui/model/session.hpp"
#include "ui/model/workspace.hpp"

namespace kumiko::ui {

enum class Closing { No, Asking, Yes };

/// The whole state of the playground, with no window. Panels read it; only `apply` changes it.
class Playground {
 public:
  explicit Playground(const Origin& origin, Keyboard keyboard = Keyboard::Pc,
                      ModuleLoader loader = {});

  void apply(const Action& action);
  /// Gives whether the key was ours. If not, the platform should have it.
  bool press(const KeyPress& press);

  /// Compiles and evaluates until that is done or the time is up.
  void work(Milliseconds time);

  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Keyboard keyboard() const { return keyboard_; }

  /// The pane that has the keyboard.
  [[nodiscard]] Pane focus() const { return focus_; }
  [[nodiscard]] const Document& document(Pane pane) const;
  [[nodiscard]] static std::string_view title(Pane pane);
  /// Whether a pane shows what an earlier text gave.
  [[nodiscard]] bool is_stale(Pane pane) const;

  /// What the last action has to say for itself, if anything.
  [[nodiscard]] const std::string& notice() const { return notice_; }
  /// The pane whose text the last action copied.
  [[nodiscard]] std::optional<Pane> copied_pane() const { return copied_pane_; }
  /// Text that the platform should put on the clipboard. It is given once.
  std::optional<std::string> take_copied_text();

  [[nodiscard]] Closing closing() const { return closing_; }

 private:
  Document& editor(Pane pane);
  /// The focused document, unless it is read-only.
  Document* writable();
  [[nodiscard]] bool tab_moves_focus() const;
  [[nodiscard]] std::optional<Pane> neighbour(bool forwards) const;
  void tab(bool forwards);
  void copy_selection();
  void edit(Command command);

  void handle(Command command);
  void handle(const TypeText& action);
  void handle(const PasteText& action);
  void handle(const MoveCaret& action);
  void handle(const Erase& action);
  void handle(const Focus& action);
  void handle(const PointAt& action);
  void handle(const ExtendTo& action);
  void handle(const GoTo& action);
  void handle(const SetText& action);
  void handle(const CopyPane& action);
  void handle(const FitPane& action);
  void handle(const OpenExample& action);
  void handle(const ShowStage& action);
  void handle(const FoldStage& action);
  void handle(const ResizeStage& action);
  void handle(const MoveDivider& action);
  void handle(const FollowSystemTheme& action);
  void handle(const ShowNotice& action);

  Workspace workspace_;
  Session session_;
  Layout layout_;
  Keyboard keyboard_;
  Pane focus_ = kSchemaPane;
  /// After Escape, Tab leaves an editor instead of indenting.
  bool escaped_ = false;
  std::string notice_;
  std::optional<Pane> copied_pane_;
  std::optional<std::string> copied_text_;
  Closing closing_ = Closing::No;
};

}  // namespace kumiko::ui
