// Replaces a file's contents so that a failure loses nothing, and all else about the file stays.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>
#include <random>
#include <utility>

#include "ui/files/files.hpp"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

/// An open file or folder. After a call that gives false, errno says why.
class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags, mode_t mode = 0)
      : number_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}
  ~Descriptor() {
    if (is_open()) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

  /// Writes the whole file, and closes it, since a network drive may report a failure only then.
  [[nodiscard]] bool fill(std::string_view bytes, Flush flush) {
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = write(number_, rest.data(), rest.size());
      if (count < 0) return false;
      rest.remove_prefix(static_cast<std::size_t>(count));
    }
    return ftruncate(number_, static_cast<off_t>(bytes.size())) == 0 &&
           (flush == Flush::No || fsync(number_) == 0) && close(std::exchange(number_, -1)) == 0;
  }

 private:
  int number_;
};

/// Unlike `fs::canonical`, this also follows a link to a file that is not there yet.
fs::path without_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

/// Access control lists are among these.
std::map<std::string, std::string> extended_attributes([[maybe_unused]] const fs::path& path) {
  std::map<std::string, std::string> attributes;
#ifdef __linux__
  std::string names(XATTR_LIST_MAX, '\0');
  names.resize(std::max<ssize_t>(0, listxattr(path.c_str(), names.data(), names.size())));
  for (const char* name = names.c_str(); *name != '\0'; name += std::strlen(name) + 1) {
    std::string& value = attributes[name];
    value.resize(XATTR_SIZE_MAX);
    value.resize(std::max<ssize_t>(0, getxattr(path.c_str(), name, value.data(), value.size())));
  }
#endif
  return attributes;
}

/// Gives false where that is not allowed: only root may give a file to someone else.
bool copy_owner_and_mode(const struct stat& old, const Descriptor& draft) {
  return fchown(draft.number(), old.st_uid, old.st_gid) == 0 &&
         fchmod(draft.number(), old.st_mode & 07777) == 0;
}

/// A new name outlasts a power cut only once its folder is on the disk too.
bool flush_folder(const fs::path& path) {
  const Descriptor folder(path, O_RDONLY);
  // Some folders cannot be read, and some file systems have nothing to flush.
  return !folder.is_open() || fsync(folder.number()) == 0 || errno == EINVAL;
}

}  // namespace

void write_file(const std::string& path, std::string_view bytes, Flush flush) {
  const std::string failure = "cannot write " + path;
  const fs::path target = without_links(path);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  struct stat old {};
  const bool exists = lstat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) throw FileError(failure + ": it is not an ordinary file");
  // Renaming would get round a file's own protection.
  if (exists && access(target.c_str(), W_OK) != 0) throw FileError::from_errno(failure);
  std::error_code ignored;  // Opening the draft says more about what went wrong.
  fs::create_directories(folder, ignored);

  const fs::path draft_path = folder / (".kumiko-" + std::to_string(std::random_device()()));
  Descriptor draft(draft_path, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
  if (!draft.is_open()) throw FileError::from_errno(failure);
  const auto give_up = [&] {
    const int reason = errno;
    fs::remove(draft_path, ignored);
    errno = reason;
    throw FileError::from_errno(failure);
  };
  const bool can_replace =
      !exists || (old.st_nlink == 1 && copy_owner_and_mode(old, draft) &&
                  extended_attributes(target) == extended_attributes(draft_path));
  if (!draft.fill(bytes, flush)) give_up();
  if (can_replace && std::rename(draft_path.c_str(), target.c_str()) != 0) give_up();
  if (flush == Flush::ToDisk && !flush_folder(folder)) give_up();
  if (can_replace) return;

  // The file itself must be overwritten. That is not atomic, so the draft stays until it is done.
  Descriptor file(target, O_WRONLY);
  if (!file.is_open()) give_up();
  if (!file.fill(bytes, flush))
    throw FileError::from_errno(failure + " (the new text is safe in " + draft_path.string() + ")");
  fs::remove(draft_path, ignored);
}

}  // namespace kumiko
