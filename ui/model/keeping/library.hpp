#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/model/keeping/format.hpp"
#include "ui/model/keeping/storage.hpp"

namespace kumiko::ui {

std::int64_t milliseconds_since_1970();

/// Every workspace that someone has worked in. One is open, and is saved as it changes.
///
/// A tab marks the record that it writes to as held, until it leaves. Whoever opens a held record
/// saves their changes as a new one, so no tab overwrites another's work.
class Library {
 public:
  struct Entry {
    std::string id;
    RecordSummary summary;
  };

  explicit Library(std::shared_ptr<Storage> storage) : storage_(std::move(storage)) {}

  [[nodiscard]] Storage& storage() const { return *storage_; }
  [[nodiscard]] const std::string& open_id() const { return id_; }
  [[nodiscard]] bool holds_record() const { return holds_; }
  /// The newest first.
  [[nodiscard]] std::vector<Entry> entries() const;
  /// What to show at the start: this tab's own workspace, or else the newest.
  [[nodiscard]] std::optional<std::string> last_used() const;
  /// Whether the program ended while that workspace was being evaluated.
  [[nodiscard]] bool was_unfinished(const std::string& id) const;
  /// Whether some work is in memory only, because it could not be saved.
  [[nodiscard]] bool has_unsaved_work() const;

  /// Throws a FormatError, and then changes nothing.
  [[nodiscard]] Workspace read(const std::string& id) const;
  /// Leaves the open workspace for the one that was read from `id`, or for a new one.
  void open(const std::string& id, const Workspace& workspace);
  void open_new();
  /// After a StorageError the workspace is kept in memory, and can still be opened.
  void save(Workspace& workspace);
  void remove(const std::string& id);
  void set_unfinished(bool is_unfinished);

  /// The page is going away, perhaps to come back with `resume`, which says if it must save again.
  void release();
  bool resume();

 private:
  [[nodiscard]] bool is_held(const std::string& id) const;
  void hold();
  void leave();
  [[nodiscard]] bool is_used(const std::string& large_input_key) const;
  void remove_if_unused(const std::string& large_input_key);
  void set_flag(const std::string& key, bool is_set);

  std::shared_ptr<Storage> storage_;
  std::string id_;
  bool holds_ = false;
  bool is_work_ = false;
  bool is_unfinished_ = false;
  std::string large_input_key_;
  std::optional<std::uint64_t> released_record_;
  std::map<std::string, Workspace> unsaved_;
};

}  // namespace kumiko::ui
