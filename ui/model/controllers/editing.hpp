#pragma once

#include <cstdint>
#include <utility>

#include "ui/model/controllers/assist.hpp"
#include "ui/model/controllers/dialogs.hpp"
#include "ui/model/controllers/find.hpp"
#include "ui/model/controllers/input.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/controllers/saving.hpp"
#include "ui/model/controllers/tasks.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The editing controller carries out typing, caret movement and the text commands, in whichever
/// pane has the keyboard.
class EditingController {
 public:
  EditingController(const Workspace& workspace, const Session& session, Outbox& outbox,
                    const TaskRunner& tasks, DialogController& dialogs, SavingController& saving,
                    PaneController& panes, FindController& find, AssistController& assist,
                    InputController& input)
      : workspace_(workspace),
        session_(session),
        outbox_(outbox),
        tasks_(tasks),
        dialogs_(dialogs),
        saving_(saving),
        panes_(panes),
        find_(find),
        assist_(assist),
        input_(input) {}

  void handle(TextCommand command);
  void handle(const TypeText& action);
  void handle(const PasteText& action);
  void handle(const MoveCaret& action);
  void handle(const Erase& action);

  /// Call this when the text of a one-line field has changed.
  void field_changed();
  [[nodiscard]] bool tab_moves_focus() const;
  /// After Escape, Tab leaves an editor instead of indenting.
  void set_escaped(bool escaped) { escaped_ = escaped; }
  /// Results without a caret scroll instead. This returns how many keys did that, and the last.
  [[nodiscard]] std::pair<std::uint64_t, Motion> scroll_keys() const { return scroll_keys_; }

 private:
  Document* writable();
  /// A field of one line takes only the first.
  [[nodiscard]] std::string_view as_typed(std::string_view text) const;
  void tab(bool forwards);
  void escape();
  void undo(bool is_redo);
  void copy(bool cuts);
  void edit(TextCommand command);

  const Workspace& workspace_;
  const Session& session_;
  Outbox& outbox_;
  const TaskRunner& tasks_;
  DialogController& dialogs_;
  SavingController& saving_;
  PaneController& panes_;
  FindController& find_;
  AssistController& assist_;
  InputController& input_;

  bool escaped_ = false;
  std::pair<std::uint64_t, Motion> scroll_keys_{0, Motion::Down};
};

}  // namespace kumiko::ui
