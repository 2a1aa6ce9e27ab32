#pragma once

#include <string>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"

namespace kumiko {

/// `FILE:LINE:COLUMN: error: message`, the source line with a marker, the notes and the hint.
std::string diagnostics_text(const Diagnostics& diagnostics, const SourceSet& sources, bool colour);

/// One JSON array, with an object for each diagnostic.
std::string diagnostics_json(const Diagnostics& diagnostics, const SourceSet& sources);

}  // namespace kumiko
