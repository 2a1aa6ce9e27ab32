#pragma once

#include <vector>

#include "core/sema/resolve/names.hpp"

namespace kumiko::sema {

/// The indexes of a schema's declarations, each after those that it mentions. This is the order of
/// every stage from NAST on. Cycles are reported, and their members placed anywhere.
std::vector<std::size_t> order_declarations(const ast::Schema& schema, const Names& names,
                                            Diagnostics& diagnostics);

}  // namespace kumiko::sema
