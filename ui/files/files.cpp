#include "ui/files/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <random>

#include "core/base/limits.hpp"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// With the size known beforehand, a large file is read in one go and never copied.
std::string read_all(std::FILE* file, const std::string& name, std::uintmax_t expected_size) {
  constexpr std::size_t kChunk = 1 << 16;
  std::string bytes;
  for (std::uintmax_t wanted = expected_size + 1; std::feof(file) == 0; wanted = kChunk) {
    const std::size_t had = bytes.size();
    if (std::max<std::uintmax_t>(had, expected_size) > limits::kInputBytes)
      throw FileError(name + " is larger than " + std::to_string(limits::kInputBytes >> 20) +
                      " MiB");
    bytes.resize(had + static_cast<std::size_t>(wanted));
    bytes.resize(had + std::fread(bytes.data() + had, 1, bytes.size() - had, file));
    if (std::ferror(file) != 0) throw FileError::from_errno("cannot read " + name);
  }
  return bytes;
}

}  // namespace

FileError FileError::from_errno(const std::string& what) {
  return FileError(what + ": " + std::strerror(errno));
}

SourceFile read_file(const std::string& path) {
  if (path == "-") return {"<stdin>", decode_text(read_all(stdin, "standard input", 0))};
  return {path, decode_text(read_bytes(path))};
}

std::string read_bytes(const std::string& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) throw FileError("cannot read " + path + ": it is a folder");
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) throw FileError::from_errno("cannot read " + path);
  const std::uintmax_t size = fs::file_size(path, error);
  return read_all(file.get(), path, error ? 0 : size);
}

void write_file(const std::string& path, std::string_view text, Flush flush) {
  std::error_code ignored;  // Opening the file says more about what went wrong.
  const fs::path resolved = fs::canonical(path, ignored);
  const fs::path target = resolved.empty() ? fs::path(path) : resolved;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old))
    throw FileError("cannot write " + path + ": it is not an ordinary file");
  // Renaming would get round a file's own protection.
  if (fs::exists(old) && access(target.c_str(), W_OK) != 0)
    throw FileError::from_errno("cannot write " + path);
  fs::create_directories(target.parent_path(), ignored);

  const fs::path draft =
      target.parent_path() / (".kumiko-" + std::to_string(std::random_device()()));
  OpenFile file(std::fopen(draft.c_str(), "wbx"));
  if (!file) throw FileError::from_errno("cannot write " + path);
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  if (std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
      std::fflush(file.get()) == 0 && (flush == Flush::No || fsync(fileno(file.get())) == 0) &&
      std::fclose(file.release()) == 0 && std::rename(draft.c_str(), target.c_str()) == 0)
    return;
  const int reason = errno;
  fs::remove(draft, ignored);
  errno = reason;
  throw FileError::from_errno("cannot write " + path);
}

ModuleLoader module_loader(const std::string& schema_path, std::vector<std::string> folders) {
  folders.insert(folders.begin(), fs::path(schema_path).parent_path().string());
  return module_loader(std::move(folders));
}

ModuleLoader module_loader(std::vector<std::string> folders) {
  return [folders = std::move(folders)](const std::string& path) -> std::optional<SourceFile> {
    for (const std::string& folder : folders) {
      const fs::path candidate = fs::path(folder) / path;
      std::error_code error;
      if (fs::is_regular_file(candidate, error)) return read_file(candidate.string());
    }
    return std::nullopt;
  };
}

}  // namespace kumiko
