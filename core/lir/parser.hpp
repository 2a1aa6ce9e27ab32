#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/lir/module.hpp"

namespace kumiko::lir {

/// Tells LIR text from a schema.
bool looks_like_lir(std::string_view text);

/// Reads LIR text, or reports its first mistake. Each op's span is its line. The result may still
/// be wrong in scope or types, so `verify` it.
std::optional<Module> parse(std::string_view text, FileId file, Diagnostics& diagnostics);

}  // namespace kumiko::lir
