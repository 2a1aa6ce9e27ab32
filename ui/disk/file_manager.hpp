#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "ui/disk/file_chooser.hpp"
#include "ui/model/playground.hpp"

// The file manager opens, saves and reloads the desktop program's files.

namespace kumiko::ui {

/// May throw a FileError.
std::vector<OpenedFile> read_files(std::span<const std::filesystem::path> paths);

/// Keeps a workspace and its files on disk in step. What goes wrong is shown in the playground.
class FileManager {
 public:
  FileManager(const Playground& model, Apply apply, std::vector<std::string> import_path = {})
      : model_(model), apply_(std::move(apply)), import_path_(std::move(import_path)) {}

  /// Passes over requests that are not about files.
  void serve(const Request& request);
  void open(std::span<const std::filesystem::path> paths);
  /// Reloads what has changed on disk, and opens imports that lie beside the schema or on the
  /// import path.
  void look_for_changes();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] std::filesystem::path folder() const;
  void guarded(const std::function<void()>& task);
  /// Returns whether the file is there, and differs from when this was last asked.
  bool has_new_stamp(const std::string& path);
  void look_for_import(const std::string& name);
  void look_at(Pane pane);
  /// Each of these may stop to ask, and goes on with the rest when it has its answer.
  void save_each(std::vector<Pane> panes, const SaveFiles& request);
  void write(Pane pane, const std::filesystem::path& path);

  const Playground& model_;
  Apply apply_;
  std::vector<std::string> import_path_;
  std::map<std::string, Stamp> stamps_;
  std::uint64_t opening_count_ = 0;
};

}  // namespace kumiko::ui
