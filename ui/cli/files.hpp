#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/source.hpp"
#include "core/sema/module_loader.hpp"

namespace kumiko::cli {

class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// Adds the system's reason for the call that has just failed.
  static FileError from_errno(const std::string& what);
};

/// Reads a file, or standard input for "-", as UTF-8. These throw a FileError.
SourceFile read_file(const std::string& path);
void write_file(const std::string& path, std::string_view text);

/// Finds imports in the folder of `schema_path`, and then in `folders`.
ModuleLoader module_loader(const std::string& schema_path, std::vector<std::string> folders);

}  // namespace kumiko::cli
