#include "ui/desktop/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace kumiko::ui {
namespace {

std::string read_text(const std::filesystem::path& path) {
  const auto failure = [&](const std::string& reason) {
    return std::runtime_error("cannot read " + path.string() + ": " + reason);
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw failure("it is a folder");
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw failure(std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return decode_text(std::move(bytes).str());
}

}  // namespace

Origin read_origin(std::span<const std::filesystem::path> paths) {
  if (paths.empty()) return example_origin(0);
  Origin origin{
      .schema = read_text(paths[0]), .input = "{}\n", .schema_name = paths[0].filename().string()};
  if (paths.size() > 1) {
    origin.input = read_text(paths[1]);
    origin.input_name = paths[1].filename().string();
  }
  return origin;
}

ModuleLoader loader_for(const std::filesystem::path& folder) {
  return [folder](const std::string& relative) -> std::optional<SourceFile> {
    try {
      return SourceFile{relative, read_text(folder / relative)};
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  };
}

}  // namespace kumiko::ui
