#pragma once

#include "core/sema/trees/inputs.hpp"

namespace kumiko::emit {

/// Whether a field of a checked input may read as null. An array or hash never does.
inline bool may_be_null(const sema::Inputs& inputs, sema::FieldId id) {
  if (inputs[id].type.is_container() || inputs[id].default_value) return false;
  if (inputs[id].type.is(TypeKind::Any)) return true;
  // The fields of an absent hash are absent too, but an absent array has no elements.
  while (!inputs[id].is_optional && inputs[id].parent && !inputs.is_element(id))
    id = inputs[id].parent;
  return inputs[id].is_optional;
}

}  // namespace kumiko::emit
