#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ui/model/controllers/assist.hpp"
#include "ui/model/controllers/changes.hpp"
#include "ui/model/controllers/dialogs.hpp"
#include "ui/model/controllers/host.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/controllers/panes.hpp"
#include "ui/model/controllers/saving.hpp"
#include "ui/model/controllers/simulation.hpp"
#include "ui/model/controllers/tasks.hpp"
#include "ui/model/inspector/inspector.hpp"
#include "ui/model/persistence/library.hpp"
#include "ui/model/session/session.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The workspace controller goes from one workspace to another. Opening something never
/// overwrites work: it starts a new workspace, and the old one stays in the library.
class WorkspaceController {
 public:
  WorkspaceController(const Host& host, Workspace& workspace, Session& session,
                      Inspector& inspector, Library& library, Outbox& outbox, TaskRunner& tasks,
                      DialogController& dialogs, SavingController& saving,
                      SimulationController& simulation, PaneController& panes,
                      AssistController& assist, ChangeTracker& changes)
      : host_(host),
        workspace_(workspace),
        session_(session),
        inspector_(inspector),
        library_(library),
        outbox_(outbox),
        tasks_(tasks),
        dialogs_(dialogs),
        saving_(saving),
        simulation_(simulation),
        panes_(panes),
        assist_(assist),
        changes_(changes) {}

  void handle(FileCommand command);
  void handle(const OpenExample& action);
  void handle(const OpenRecent& action);
  void handle(const DeleteRecent& action);
  void handle(const OpenLink& action);
  void handle(const NameWorkspace& action);

  void open_new(Workspace workspace);
  /// Shows other texts and settings as an edit of the open workspace, under the same record.
  void replace(Workspace workspace);
  /// Opens a workspace in its stored form. `subject` names it in an error message.
  void open_workspace(std::string_view text, const std::string& subject);
  /// Opens the last workspace at the start, or a chosen one, once the library has read it.
  void open_awaited();
  /// Takes the inputs that the library has fetched, and reports a refused deletion.
  void take_library_answers();
  /// Takes the link that was opened out of the page's address.
  void forget_link();
  /// This grows whenever another workspace is opened.
  [[nodiscard]] std::uint64_t opening_count() const { return opening_count_; }
  [[nodiscard]] bool is_closed() const { return is_closed_; }

 private:
  void follow_library();
  void restore();
  void open_recent(const std::string& id, bool is_chosen);
  void show(Workspace workspace);
  void open_embedded_panes();
  void fetch_input();
  void take_input(Library::FetchedInput fetched);
  void request_close();

  const Host& host_;
  Workspace& workspace_;
  Session& session_;
  Inspector& inspector_;
  Library& library_;
  Outbox& outbox_;
  TaskRunner& tasks_;
  DialogController& dialogs_;
  SavingController& saving_;
  SimulationController& simulation_;
  PaneController& panes_;
  AssistController& assist_;
  ChangeTracker& changes_;

  std::uint64_t opening_count_ = 0;
  bool has_restored_ = false;
  /// This workspace is opened once the library has had all its answers.
  std::optional<std::string> wanted_id_;
  /// This is the `opening_count` of a workspace whose link is still in the page's address.
  std::optional<std::uint64_t> link_opening_;
  bool is_closed_ = false;
};

}  // namespace kumiko::ui
