#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/source.hpp"

// Storage is the interface through which the library saves on each platform.

namespace kumiko::ui {

/// Keys start with these. docs/formats.md says what each holds.
constexpr std::string_view kRecordPrefix = "workspace.";
constexpr std::string_view kInputPrefix = "input.";
constexpr std::string_view kJournalPrefix = "journal.";
constexpr std::string_view kUnfinishedPrefix = "unfinished.";
constexpr std::string_view kHeldPrefix = "held.";

/// Its message completes "Your work is not being saved: ...".
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Why an operation failed, worded like a StorageError. It is empty after a success.
using Failure = std::string;

/// The database as a transaction finds it.
struct DatabaseState {
  /// By key. A record that is there, but could not be read, has no text.
  std::map<std::string, std::optional<std::string>> records;
  std::set<std::string> inputs;
  /// The names that other tabs hold.
  std::set<std::string> held;
};

/// What a transaction changes. A database without atomic commits must keep this order, and stop at
/// the first failure. Then no record ever lacks its input.
struct DatabaseChanges {
  std::string input_key;
  std::shared_ptr<const SourceFile> input;  ///< Null if none is written.
  std::string record_key;                   ///< Empty if none is written.
  std::string record;
  std::vector<std::string> removals;
};

/// Whether a browser has agreed not to clear the page's storage by itself.
enum class Persistence { Unknown, Granted, Refused };

/// What a platform offers for saving. Other tabs, or other desktop programs, share it.
class Storage {
 public:
  using Decide = std::function<DatabaseChanges(DatabaseState)>;
  using Done = std::function<void(const Failure&)>;
  /// With neither a text nor a failure, the input is known to be missing.
  using Fetched = std::function<void(std::optional<std::string>, const Failure&)>;

  virtual ~Storage() = default;

  // The database holds the records and their long inputs. It may answer at once or later; after a
  // late answer, the platform applies `StorageAnswered`.

  /// Reads the database and commits what `decide` makes of it, with no other transaction in
  /// between. The next one is not started before `done` has been called.
  virtual void transact(Decide decide, Done done) = 0;
  virtual void fetch_input(const std::string& key, Fetched fetched) = 0;

  // The local store is small and has no transactions, but it is written at once, even while a page
  // closes. These throw a StorageError, and after a failed write the old text is still there.

  [[nodiscard]] virtual std::vector<std::string> local_keys() = 0;
  [[nodiscard]] virtual std::optional<std::string> read_local(const std::string& key) = 0;
  virtual void write_local(const std::string& key, std::string_view text) = 0;
  /// Never throws, since whatever it leaves behind is removed at a later start.
  virtual void remove_local(const std::string& key) = 0;

  /// Other tabs see a name as held until it is released, or this tab ends in any way. Holding only
  /// keeps tabs out of each other's way; no work is lost where it has no effect.
  virtual void hold(const std::string& /*name*/) {}
  virtual void release(const std::string& /*name*/) {}

  /// What a browser tab remembers over a reload. It is empty where there is nothing.
  [[nodiscard]] virtual std::string read_session(const std::string& /*key*/) { return {}; }
  virtual void write_session(const std::string& /*key*/, const std::string& /*text*/) {}

  virtual void ask_for_persistence() {}
  [[nodiscard]] virtual Persistence persistence() const { return Persistence::Unknown; }

  /// The clock, in milliseconds since 1970, and random names. A simulation brings its own.
  [[nodiscard]] virtual std::int64_t now() const;
  [[nodiscard]] virtual std::string new_id();
};

/// Storage that ends with the program, and answers at once.
class MemoryStorage : public Storage {
 public:
  struct Contents {
    [[nodiscard]] DatabaseState state() const;
    void commit(const DatabaseChanges& changes);

    std::map<std::string, std::string> database;
    std::map<std::string, std::string> local;
  };

  explicit MemoryStorage(std::shared_ptr<Contents> contents = std::make_shared<Contents>())
      : contents_(std::move(contents)) {}

  void transact(Decide decide, Done done) override;
  void fetch_input(const std::string& key, Fetched fetched) override;
  [[nodiscard]] std::vector<std::string> local_keys() override;
  [[nodiscard]] std::optional<std::string> read_local(const std::string& key) override;
  void write_local(const std::string& key, std::string_view text) override;
  void remove_local(const std::string& key) override;

 private:
  std::shared_ptr<Contents> contents_;
};

}  // namespace kumiko::ui
