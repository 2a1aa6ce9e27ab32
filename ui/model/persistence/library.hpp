#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ui/model/persistence/draft.hpp"
#include "ui/model/workspace/time_slice.hpp"

namespace kumiko::ui {

/// The library holds every workspace that someone has worked in. One is open, and is saved as it
/// changes.
///
/// Each change goes into a journal at once, and then into the database by a transaction, in which
/// `place` checks what it would replace. Until that has committed, the workspace is a draft in
/// memory. Storage answers later through a pointer to the library, so it cannot be moved.
class Library {
 public:
  struct Entry {
    std::string id;
    RecordSummary summary;
    bool is_saved = true;

    bool operator==(const Entry&) const = default;
  };
  struct FetchedInput {
    std::string key;
    std::optional<std::string> text;
    Failure failure;
  };
  enum class State { Saving, Saved, Failed, Outdated };
  enum class Change { Typing, Other };

  /// Starts to read the database.
  explicit Library(std::shared_ptr<Storage> storage);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  // The workspaces, in library.cpp.

  /// All but the open one, the newest first.
  [[nodiscard]] std::vector<Entry> entries() const;
  /// What to show at the start: this tab's own workspace, or else the newest.
  [[nodiscard]] std::optional<std::string> last_used() const;
  /// Throws a FormatError. A long input that is not in memory has yet to be fetched.
  [[nodiscard]] Workspace read(const std::string& id) const;
  void fetch_input(const std::string& key);
  std::vector<FetchedInput> take_fetched_inputs() { return std::exchange(fetched_, {}); }
  [[nodiscard]] bool has_open_workspace() const { return open_ != nullptr; }
  [[nodiscard]] bool is_open(const std::string& id) const;
  /// Whether that workspace is still a draft, which the database has nothing to add to.
  [[nodiscard]] bool is_draft(const std::string& id) const { return find_draft(id) != nullptr; }
  /// The record that the open workspace was read from, or is saved as.
  [[nodiscard]] std::string open_id() const { return open_ ? open_->id : ""; }

  /// Closes the open workspace for one that `read` has given.
  void open(const std::string& id);
  /// Returns an ID that opens it again. The next workspace to be saved is a new one.
  std::string close();
  void save(Workspace& workspace, Change change = Change::Other);
  /// Makes the open workspace the newest, so that the next visit starts with it.
  void mark_as_used(Workspace& workspace);
  /// Has the open workspace kept as it is here, even if another tab has changed its record.
  void keep();
  void remove(const std::string& id);
  /// Why a workspace was not deleted after all.
  std::string take_refusal() { return std::exchange(refusal_, {}); }

  /// Whether a program ended while that workspace was being evaluated.
  [[nodiscard]] bool was_unfinished(const std::string& id) const;
  void set_unfinished(bool is_unfinished);

  /// Of the open workspace.
  [[nodiscard]] State state() const;
  [[nodiscard]] bool is_open_elsewhere() const {
    return open_ && open_->held_id != open_->id && catalog_.held.contains(open_->id);
  }
  [[nodiscard]] Failure failure() const { return open_ ? open_->failure : ""; }
  /// A draft that the database has refused: the open one, or else earlier work.
  [[nodiscard]] const Draft* failed_draft() const;
  /// Whether closing now could lose work.
  [[nodiscard]] bool has_unsaved_work() const;

  // Transactions, in library_transactions.cpp.

  /// Whether the first reading of the database has neither succeeded nor failed.
  [[nodiscard]] bool is_starting() const { return starting_tries_ > 0; }
  [[nodiscard]] bool has_read_database() const { return has_read_database_; }
  [[nodiscard]] const Failure& read_failure() const { return read_failure_; }
  [[nodiscard]] bool is_waiting() const { return is_waiting_; }
  /// Reads the database again, since other tabs may have changed it.
  void refresh();
  /// Commits at once whatever was waiting for a pause in typing, or for another try.
  void flush();
  [[nodiscard]] std::optional<Milliseconds> time_until_flush() const;
  /// The page is going away, perhaps to come back.
  void suspend();
  void resume();

  // Journals, in library_journals.cpp.

  /// Writes even the journals that take long, because the page may be about to end.
  void complete_journals();
  /// Removes what ended tabs have left that is not work. Call it once a workspace is open.
  void remove_leftovers();

 private:
  using DraftPointer = std::shared_ptr<Draft>;
  struct Deletion {
    std::string id;
    /// The record is deleted only if it has one of these, or if it still cannot be read.
    std::vector<std::uint64_t> contents;
  };
  struct Transaction;

  // library.cpp
  [[nodiscard]] std::string record_id(const std::string& id) const;
  [[nodiscard]] DraftPointer find_draft(const std::string& id) const;
  [[nodiscard]] std::int64_t next_time() const;
  DraftPointer add_draft(Draft draft);
  void drop_draft(const DraftPointer& draft);
  void leave_draft(const DraftPointer& draft);
  void change_open_draft(Record record, Change change);
  void update_hold(Draft& draft);
  void remember_open_draft();

  // library_transactions.cpp
  void run_transactions();
  void plan_retry();
  DatabaseChanges decide(Transaction& transaction, DatabaseState state);
  void decide_save(Transaction& transaction, DatabaseChanges& changes);
  void decide_removals(Transaction& transaction, DatabaseChanges& changes);
  void check_open_draft();
  void finish_save(const Transaction& transaction, const Failure& failure);
  void finish_reading(const Transaction& transaction, const Failure& failure);

  // library_journals.cpp
  void journal(Draft& draft, bool may_take_long);
  void remove_journal(Draft& draft);
  std::optional<std::vector<std::string>> recover_journals();
  void recover(const std::string& key, const std::string& text);

  std::shared_ptr<Storage> storage_;
  /// This tab holds its own name, which tells others to leave its journals alone.
  std::string tab_name_;
  Catalog catalog_;
  std::vector<DraftPointer> drafts_;
  DraftPointer open_;
  std::uint64_t draft_count_ = 0;
  std::uint64_t journal_count_ = 0;
  /// The records that finished drafts became, by their handles.
  std::map<std::string, std::string> ids_by_handle_;
  /// Why each entry of the local store that is damaged, or of a newer format, cannot be opened.
  std::map<std::string, std::string> unreadable_journals_;
  std::string unfinished_id_;
  std::vector<FetchedInput> fetched_;

  std::vector<Deletion> deletions_;
  /// Records that go if they are not work, and no tab has them open.
  std::set<std::string> discarded_;
  std::string refusal_;

  int starting_tries_ = 2;
  bool has_read_database_ = false;
  bool has_removed_leftovers_ = false;
  Failure read_failure_;
  bool wants_reading_ = true;
  bool is_waiting_ = false;
  bool is_running_ = false;
  bool is_suspended_ = false;
  /// Times by the storage's clock.
  std::optional<std::int64_t> flush_due_;
  std::optional<std::int64_t> typing_since_;
  std::int64_t retry_delay_ = 0;
};

}  // namespace kumiko::ui
