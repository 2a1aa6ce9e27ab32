#pragma once

#include <filesystem>

#include "ui/model/keeping/storage.hpp"

namespace kumiko::ui {

/// `$XDG_STATE_HOME/kumiko`, or `~/.local/state/kumiko`.
std::filesystem::path usual_state_folder();

/// A file for each key, in a folder that only its owner can read.
class FolderStorage final : public Storage {
 public:
  explicit FolderStorage(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::vector<std::string> keys() const override;
  [[nodiscard]] std::optional<std::string> read(const std::string& key) const override;
  void write(const std::string& key, std::string_view text) override;
  void remove(const std::string& key) override;

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const {
    return folder_ / std::filesystem::path(key).filename();
  }

  std::filesystem::path folder_;
};

}  // namespace kumiko::ui
