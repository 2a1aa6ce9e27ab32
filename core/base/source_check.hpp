#pragma once

#include <string_view>

#include "core/base/diagnostic.hpp"

namespace kumiko {

/// Whether a schema or LIR text is fit to be parsed: not empty, not too long, and valid UTF-8.
/// If it is not, this reports why.
bool check_source_text(std::string_view text, FileId file, Diagnostics& diagnostics);

}  // namespace kumiko
