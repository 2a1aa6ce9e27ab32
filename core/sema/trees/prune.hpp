#pragma once

#include <span>

#include "core/sema/trees/snast.hpp"

namespace kumiko::sema {

/// Drops every node and declaration that `roots` do not need. The rest keep their order.
void prune(snast::Schema& schema, std::span<const snast::DeclarationId> roots);

}  // namespace kumiko::sema
