#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ui/model/persistence/catalog.hpp"

namespace kumiko::ui {

/// A draft is a workspace on its way into the database: the open one, or one that was left, or
/// recovered from a journal, and is not committed yet.
struct Draft {
  [[nodiscard]] std::uint64_t content() const { return record.summary.content; }
  [[nodiscard]] bool is_saved() const { return committed == content(); }
  [[nodiscard]] bool is_unsaved_work() const {
    return record.summary.is_work && !is_saved() && !is_outdated;
  }
  [[nodiscard]] bool descends_from(const StoredRecord& stored) const;
  /// Whether it is the stored record, or a later version that is to take its place.
  [[nodiscard]] bool stands_for(const StoredRecord& stored) const;

  void change(Record changed);
  void note_commit(std::uint64_t committed_content);

  /// The record that it is saved as, and the one that it moves to if it may not replace that. The
  /// second is chosen beforehand, so that a reloaded tab finds it whoever has made the copy.
  std::string id;
  std::string copy_id;
  Record record;
  /// Its contents since the last commit, the oldest first. It may replace a record with one of
  /// them.
  std::vector<std::uint64_t> history;
  /// The content that the database is known to have under `id`.
  std::optional<std::uint64_t> committed;

  /// It was made or edited here, so it must be kept whatever other tabs do to its record.
  bool is_own = false;
  /// It shares the record of other work, so an edit moves it to a copy.
  bool is_shared = false;
  /// It was only looked at here, and another tab has changed the record since.
  bool is_outdated = false;
  /// It comes from a release that kept records in the local store, and keeps its own record.
  bool is_migrated = false;

  // The library's own notes.
  std::string handle;   ///< Names it in menus and banners, even if `id` changes.
  std::string held_id;  ///< The record that this tab holds for it, if any.
  std::uint64_t revision = 0;
  bool is_dirty = false;   ///< The record, if only its view, has changed since it was written.
  bool is_queued = false;  ///< It is waiting for a transaction.
  Failure failure;         ///< That of its last transaction.
  std::string journal_key;
  /// The fingerprint of the journal, if another tab wrote it.
  std::optional<std::uint64_t> recovered_text;
  bool is_journalled = false;  ///< The journal has all of the present record.
};

enum class Placement {
  Write,          ///< Its record is missing, or has an earlier version.
  AlreadyStored,  ///< Its record has the same content.
  Outdated,
  Unreadable,  ///< Reading its record failed, so nothing can be decided.
};

/// Decides, inside a transaction, which record a draft is saved as. It changes `id` rather than
/// replace anything but an earlier version of the draft itself.
Placement place(Draft& draft, const Catalog& catalog, Storage& storage);

}  // namespace kumiko::ui
