#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/kernels/value.hpp"
#include "core/sema/trees/inputs.hpp"

namespace kumiko::input {

/// Reads a JSON document as one value, checking it as far as `inputs` demands and giving scalars
/// their declared types. What nothing demands may be left out. A null remembers its origin. On a
/// data error it reports that and gives nothing. The root may be demanded whole.
std::optional<Value> read_document(const sema::Inputs& inputs, std::string_view json, FileId file,
                                   Diagnostics& diagnostics);

}  // namespace kumiko::input
