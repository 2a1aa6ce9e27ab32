#pragma once

#include <span>
#include <string>

#include "core/base/source.hpp"

namespace kumiko::ui {

/// This function makes a ZIP archive that holds the files uncompressed, which needs no library in
/// the page.
std::string zip(std::span<const SourceFile> files);

}  // namespace kumiko::ui
