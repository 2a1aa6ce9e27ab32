#pragma once

#include <span>

#include "core/base/diagnostic.hpp"
#include "core/sema/trees/inputs.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

/// The field that `input.a.b` names. If there is none, this reports it.
FieldId resolve_path(const Inputs& inputs, std::span<const ast::Name> path,
                     Diagnostics& diagnostics);

/// The one array that was declared with this `index:`. If there is none, this reports it.
FieldId resolve_index(const Inputs& inputs, const ast::Name& index, Diagnostics& diagnostics);

}  // namespace kumiko::sema
