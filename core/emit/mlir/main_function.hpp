#pragma once

#include "core/emit/mlir/schema_function.hpp"

namespace kumiko::emit::mlir {

/// One document, field by field. A scalar has its values, and an array its offsets, also one that
/// lies in no other.
using Cells = IdVector<sema::FieldId, std::vector<Value>>;

Cells flatten(const sema::Inputs& inputs, const Value& document);

/// Writes `@main`, which calls `@schema` on the cells and prints the results as one JSON object.
void write_main_function(const Signature& signature, const InputColumns& input, const Cells& cells,
                         Listing& listing);

}  // namespace kumiko::emit::mlir
