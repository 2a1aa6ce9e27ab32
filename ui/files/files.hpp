#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/source.hpp"
#include "core/sema/module_loader.hpp"
#include "ui/files/text_format.hpp"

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
/// The file keeps its owner, group, mode, extended attributes and links. Where a new file can have
/// all of those, it atomically takes the old one's place. Otherwise the old one is overwritten,
/// and a failure on the way leaves the new contents in a file that the error names.
void write_file(const std::string& path, std::string_view bytes, Flush flush = Flush::No);

/// UTF-8 with line feeds, if there is no such file.
TextFormat format_of_file(const std::string& path);
/// Writes to the disk, in the encoding and with the line ends that the file had.
void write_text(const std::string& path, std::string_view text);

/// Finds imports in the first of these folders that has them.
ModuleLoader module_loader(std::vector<std::string> folders);
/// Finds imports in the folder of `schema_path`, and then in `folders`.
ModuleLoader module_loader(const std::string& schema_path, std::vector<std::string> folders);

}  // namespace kumiko
