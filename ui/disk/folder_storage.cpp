#include "ui/disk/folder_storage.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "ui/files/files.hpp"

namespace kumiko::ui {

namespace fs = std::filesystem;

/// An open file or folder, for `flock`.
class FolderStorage::LockFile {
 public:
  LockFile(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {}
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;
  ~LockFile() {
    if (is_open()) close(descriptor_);
  }

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  /// Some file systems have nothing to flush for a folder.
  [[nodiscard]] bool flush() const { return fsync(descriptor_) == 0 || errno == EINVAL; }
  [[nodiscard]] bool try_lock(int kind) const { return flock(descriptor_, kind | LOCK_NB) == 0; }
  /// It gives up in the end, so that a program that hangs does not freeze this one too.
  [[nodiscard]] bool lock(int kind) const {
    for (int tries = 0; tries < 400; ++tries) {
      if (try_lock(kind)) return true;
      if (errno != EWOULDBLOCK) return false;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    errno = EWOULDBLOCK;
    return false;
  }

 private:
  int descriptor_;
};

fs::path usual_state_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "kumiko";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".local/state/kumiko";
}

void FolderStorage::create_folder() const {
  std::error_code ignored;  // Using the folder says more about what went wrong.
  if (fs::create_directories(folder_, ignored))
    fs::permissions(folder_, fs::perms::owner_all, ignored);
}

std::vector<std::string> FolderStorage::file_names() const {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename().string());
  if (error) throw StorageError("cannot list " + folder_.string() + ": " + error.message());
  return names;
}

void FolderStorage::transact(Decide decide, Done done) {
  Failure failure;
  try {
    create_folder();
    const LockFile folder(folder_, O_RDONLY | O_DIRECTORY);
    if (!folder.is_open()) throw FileError::from_errno("cannot open " + folder_.string());
    if (!folder.lock(LOCK_EX)) throw FileError::from_errno("cannot lock " + folder_.string());
    commit(decide(read_state()));
  } catch (const std::exception& error) {
    failure = error.what();
  }
  done(failure);
}

DatabaseState FolderStorage::read_state() {
  DatabaseState state;
  for (const std::string& name : file_names()) {
    if (name.starts_with(kInputPrefix)) state.inputs.insert(name);
    if (name.starts_with(kHeldPrefix) && is_held_elsewhere(name))
      state.held.insert(name.substr(kHeldPrefix.size()));
    // `write_file` leaves such a file if the program is killed while it writes.
    if (name.starts_with(".kumiko-")) {
      std::error_code error;
      const fs::file_time_type written = fs::last_write_time(path_of(name), error);
      if (!error && fs::file_time_type::clock::now() - written > std::chrono::minutes(10))
        remove_local(name);
    }
    if (!name.starts_with(kRecordPrefix)) continue;
    try {
      state.records[name] = read_bytes(path_of(name).string());
    } catch (const FileError&) {
      state.records[name] = std::nullopt;
    }
  }
  return state;
}

/// `write_file` would overwrite in place a file that has other links, as after some backups.
void FolderStorage::replace_file(const std::string& key, std::string_view text) {
  const std::string next = ".kumiko-next";
  remove_local(next);
  write_file(path_of(next).string(), text, Flush::ToDisk);
  if (std::rename(path_of(next).c_str(), path_of(key).c_str()) != 0 ||
      !LockFile(folder_, O_RDONLY).flush())
    throw FileError::from_errno("cannot write " + path_of(key).string());
}

void FolderStorage::commit(const DatabaseChanges& changes) {
  if (changes.input) replace_file(changes.input_key, changes.input->text);
  if (!changes.record_key.empty()) replace_file(changes.record_key, changes.record);
  for (const std::string& key : changes.removals) {
    std::error_code error;
    fs::remove(path_of(key), error);
    if (error) throw FileError("cannot remove " + path_of(key).string() + ": " + error.message());
  }
}

void FolderStorage::fetch_input(const std::string& key, Fetched fetched) {
  std::optional<std::string> text;
  Failure failure;
  try {
    text = read_local(key);
  } catch (const StorageError& error) {
    failure = error.what();
  }
  fetched(std::move(text), failure);
}

std::vector<std::string> FolderStorage::local_keys() {
  std::vector<std::string> keys = file_names();
  std::erase_if(keys, [](const std::string& key) {
    return key.starts_with(kRecordPrefix) || key.starts_with(kInputPrefix) ||
           key.starts_with(kHeldPrefix);
  });
  return keys;
}

std::optional<std::string> FolderStorage::read_local(const std::string& key) {
  std::error_code ignored;
  if (fs::symlink_status(path_of(key), ignored).type() == fs::file_type::not_found)
    return std::nullopt;
  try {
    return read_bytes(path_of(key).string());
  } catch (const FileError& error) {
    throw StorageError(error.what());
  }
}

void FolderStorage::write_local(const std::string& key, std::string_view text) {
  create_folder();
  try {
    write_file(path_of(key).string(), text);
  } catch (const FileError& error) {
    throw StorageError(error.what());
  }
}

void FolderStorage::remove_local(const std::string& key) {
  std::error_code ignored;
  fs::remove(path_of(key), ignored);
}

void FolderStorage::hold(const std::string& name) {
  const std::string key = std::string(kHeldPrefix) + name;
  create_folder();
  // Another program may remove the file in the moment before it is locked.
  std::error_code ignored;
  for (int tries = 0; tries < 2; ++tries) {
    holds_[key] = std::make_shared<LockFile>(path_of(key), O_RDWR | O_CREAT);
    if (holds_[key]->lock(LOCK_SH) && fs::exists(path_of(key), ignored)) return;
  }
}

void FolderStorage::release(const std::string& name) {
  const auto hold = holds_.extract(std::string(kHeldPrefix) + name);
  if (hold && hold.mapped()->try_lock(LOCK_EX)) remove_local(hold.key());
}

/// The file of a program that has ended is removed on the way.
bool FolderStorage::is_held_elsewhere(const std::string& key) {
  if (holds_.contains(key)) return false;
  const LockFile file(path_of(key), O_RDWR);
  if (!file.is_open()) return false;
  if (!file.try_lock(LOCK_EX)) return errno == EWOULDBLOCK;
  remove_local(key);
  return false;
}

}  // namespace kumiko::ui
