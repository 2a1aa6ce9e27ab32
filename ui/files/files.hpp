#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/source.hpp"
#include "core/sema/module_loader.hpp"

namespace kumiko {

class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// Adds the system's reason for the call that has just failed.
  static FileError from_errno(const std::string& what);
};

/// Reads a file, or standard input for "-", as UTF-8. These throw a FileError.
SourceFile read_file(const std::string& path);
std::string read_bytes(const std::string& path);

/// Whether a write must outlast a power cut too, which takes much longer.
enum class Flush { No, ToDisk };
/// The file has either its old contents or the new, whatever goes wrong. It keeps its permissions,
/// and a link to it stays a link.
void write_file(const std::string& path, std::string_view text, Flush flush = Flush::No);

/// Finds imports in the first of these folders that has them.
ModuleLoader module_loader(std::vector<std::string> folders);
/// Finds imports in the folder of `schema_path`, and then in `folders`.
ModuleLoader module_loader(const std::string& schema_path, std::vector<std::string> folders);

}  // namespace kumiko
