#pragma once

#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/sema/trees/inputs.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

/// Builds the tree of inputs, checking the shape and the domain of each field.
Inputs check_inputs(const std::vector<ast::Field>& fields, Diagnostics& diagnostics);

}  // namespace kumiko::sema
