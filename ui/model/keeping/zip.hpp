#pragma once

#include <span>
#include <string>

#include "core/base/source.hpp"

namespace kumiko::ui {

/// A ZIP archive that holds the files uncompressed, which needs no library in the page.
std::string zip(std::span<const SourceFile> files);

}  // namespace kumiko::ui
