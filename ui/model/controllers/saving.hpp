#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "ui/model/controllers/host.hpp"
#include "ui/model/controllers/outbox.hpp"
#include "ui/model/persistence/library.hpp"
#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

/// The saving controller decides when the open workspace is handed to the library. Text is saved
/// at once, and settings when they have stopped changing.
class SavingController {
 public:
  SavingController(const Host& host, Workspace& workspace, Library& library, Outbox& outbox)
      : host_(host), workspace_(workspace), library_(library), outbox_(outbox) {}

  void save();
  void save_after_pause();
  [[nodiscard]] std::optional<Milliseconds> time_until_save() const;
  /// Commits everything now, without waiting for a pause in typing.
  void flush();
  /// Saves the workspace and goes on in a new record. Call it before replacing something that undo
  /// alone would not keep for long.
  void keep_copy();
  void offer_way_back(const std::string& id);
  /// Saves at the user's request. The confirmation waits until the database has answered.
  void save_and_confirm();
  /// Returns true once, when that confirmation is due.
  bool take_confirmation_request();
  void cancel_confirmation() { wants_save_notice_ = false; }
  void save_soon() { save_due_ = Clock::now(); }
  void save_if_pending() {
    if (save_due_) save();
  }
  [[nodiscard]] bool is_pending() const { return save_due_.has_value(); }
  /// Tells the library that the pending change was typed, so that it may wait for more.
  void note_typing() {
    if (save_due_) last_change_ = Library::Change::Typing;
  }

 private:
  const Host& host_;
  Workspace& workspace_;
  Library& library_;
  Outbox& outbox_;

  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> save_due_;
  Library::Change last_change_ = Library::Change::Other;
  bool wants_save_notice_ = false;
};

}  // namespace kumiko::ui
