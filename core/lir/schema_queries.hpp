#pragma once

#include <vector>

#include "core/lir/module.hpp"
#include "core/sema/trees/snast.hpp"

/// What those who run or emit a module have to ask of its schema.
namespace kumiko::lir {

/// The declarations that are the schema's outputs, in source order. A hand edit may lack some.
std::vector<DeclarationId> outputs_in(const Module& module, const snast::Schema& schema);

/// Whether some call may spell out a value of a chosen type, so that `4` and `4.0` would differ.
bool makes_text_of(const snast::Schema& schema, bool (*is_chosen)(const Type&));

}  // namespace kumiko::lir
