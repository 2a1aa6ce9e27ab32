#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "ui/model/commands/dialog.hpp"

// The file chooser is the desktop program's dialog for opening and saving files.

namespace kumiko::ui {

using Apply = std::function<void(const Action&)>;

/// An answer to a dialog that runs some of our own code.
inline Choice answer(std::string label, std::function<void()> proceed) {
  return {std::move(label),
          {Reply{[proceed = std::move(proceed)](const std::string&) { proceed(); }}}};
}

/// Asks for a file in a dialog of the playground's own, since SDL2 has none.
struct FileChooser {
  enum class Purpose { Open, Save };

  Apply apply;
  Purpose purpose;
  std::string title;
  std::string suggested_name;
  std::function<void(const std::filesystem::path&)> proceed;

  void show(const std::filesystem::path& folder) const;
  /// Goes into a folder, asks before replacing a file, and otherwise proceeds.
  void choose(const std::filesystem::path& path) const;
};

}  // namespace kumiko::ui
