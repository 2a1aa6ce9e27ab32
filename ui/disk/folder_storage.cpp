#include "ui/disk/folder_storage.hpp"

#include <cstdlib>

#include "ui/files/files.hpp"

namespace kumiko::ui {

namespace fs = std::filesystem;

fs::path usual_state_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "kumiko";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".local/state/kumiko";
}

std::vector<std::string> FolderStorage::keys() const {
  std::vector<std::string> all;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored))
    all.push_back(entry.path().filename().string());
  return all;
}

std::optional<std::string> FolderStorage::read(const std::string& key) const {
  try {
    return read_bytes(path_of(key).string());
  } catch (const FileError&) {
    return std::nullopt;
  }
}

void FolderStorage::write(const std::string& key, std::string_view text) {
  std::error_code ignored;
  if (fs::create_directories(folder_, ignored))
    fs::permissions(folder_, fs::perms::owner_all, ignored);
  try {
    write_file(path_of(key).string(), text);
  } catch (const FileError& error) {
    throw StorageError(error.what());
  }
}

void FolderStorage::remove(const std::string& key) {
  std::error_code ignored;
  fs::remove(path_of(key), ignored);
}

}  // namespace kumiko::ui
