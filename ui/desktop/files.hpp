#pragma once

#include <filesystem>
#include <span>

#include "core/sema/module_loader.hpp"
#include "ui/model/workspace.hpp"

namespace kumiko::ui {

/// The texts to start with: a schema and perhaps its input, or with no paths the first example.
/// Throws `std::runtime_error` for a file that cannot be read.
Origin read_origin(std::span<const std::filesystem::path> paths);

/// Finds imported schemas under one folder.
ModuleLoader loader_for(const std::filesystem::path& folder);

}  // namespace kumiko::ui
