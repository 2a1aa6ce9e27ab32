#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "ui/model/persistence/storage.hpp"

// Folder storage is where the desktop program saves its library of workspaces.

namespace kumiko::ui {

/// `$XDG_STATE_HOME/kumiko`, or `~/.local/state/kumiko`.
std::filesystem::path usual_state_folder();

/// It has a file for each key, in a folder that only its owner can read. A transaction locks the
/// folder, and flushes its files to the disk. The local store's files are not flushed, which is
/// quicker.
class FolderStorage final : public Storage {
 public:
  explicit FolderStorage(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void transact(Decide decide, Done done) override;
  void fetch_input(const std::string& key, Fetched fetched) override;

  [[nodiscard]] std::vector<std::string> local_keys() override;
  [[nodiscard]] std::optional<std::string> read_local(const std::string& key) override;
  void write_local(const std::string& key, std::string_view text) override;
  void remove_local(const std::string& key) override;

  void hold(const std::string& name) override;
  void release(const std::string& name) override;

 private:
  class LockFile;

  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const {
    return folder_ / std::filesystem::path(key).filename();
  }
  [[nodiscard]] std::vector<std::string> file_names() const;
  void create_folder() const;
  DatabaseState read_state();
  void replace_file(const std::string& key, std::string_view text);
  void commit(const DatabaseChanges& changes);
  [[nodiscard]] bool is_held_elsewhere(const std::string& key);

  std::filesystem::path folder_;
  /// By key. The system unlocks them however the program ends.
  std::map<std::string, std::shared_ptr<LockFile>> holds_;
};

}  // namespace kumiko::ui
