#pragma once

#include "core/lir/builder.hpp"

namespace kumiko::lir {

/// What a shift reads: an input, from which it gathers, or else a declaration, which it loads at
/// the position reached. Loading rather than copying keeps a chain of shifts small.
struct ShiftSource {
  sema::FieldId field;
  DeclarationId declaration;
};

Reg lower_shift(const snast::Schema& schema, const snast::Node& shift, const ShiftSource& source,
                Builder& builder);

}  // namespace kumiko::lir
