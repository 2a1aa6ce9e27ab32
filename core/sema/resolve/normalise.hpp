#pragma once

#include "core/base/diagnostic.hpp"
#include "core/sema/trees/nast.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

/// From AST to NAST. What has a mistake becomes an Error node, and the rest is still made.
nast::Schema normalise(const ast::Schema& schema, Diagnostics& diagnostics);

}  // namespace kumiko::sema
