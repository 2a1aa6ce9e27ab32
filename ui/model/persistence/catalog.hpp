#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "ui/model/persistence/format.hpp"
#include "ui/model/persistence/storage.hpp"

// The catalog is the library's list of what the database holds.

namespace kumiko::ui {

struct StoredRecord {
  explicit StoredRecord(std::optional<std::string> stored_text);
  StoredRecord(std::string stored_text, RecordSummary known)
      : text(std::move(stored_text)), summary(std::move(known)) {}

  [[nodiscard]] bool has_content(std::uint64_t content) const {
    return summary && summary->content == content;
  }
  /// True also if there is no telling.
  [[nodiscard]] bool may_use(const std::string& input_key) const;

  std::optional<std::string> text;       ///< Absent if reading it failed.
  std::optional<RecordSummary> summary;  ///< Absent too if it is damaged, or of a newer format.
};

/// The database as the last transaction found or left it.
struct Catalog {
  /// Only the records that have changed are parsed again.
  void update(DatabaseState state);
  [[nodiscard]] const StoredRecord* find(const std::string& id) const;

  std::map<std::string, StoredRecord> records;  ///< By ID.
  std::set<std::string> inputs;
  std::set<std::string> held;  ///< By other tabs.
};

inline std::string record_key(const std::string& id) { return std::string(kRecordPrefix) + id; }

}  // namespace kumiko::ui
