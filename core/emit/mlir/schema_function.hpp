#pragma once

#include "core/base/diagnostic.hpp"
#include "core/emit/mlir/columns.hpp"
#include "core/lir/module.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::emit::mlir {

/// What a caller of `@schema` has to know.
struct Signature {
  std::vector<Column> arguments;
  std::vector<Stored> outputs;  ///< In source order.
};

/// Writes `@schema`, which reads the input's columns and fills those of the outputs. If the module
/// holds something that MLIR cannot, it reports that and gives nothing.
std::optional<Signature> write_schema_function(const snast::Schema& schema,
                                               const lir::Module& module, const InputColumns& input,
                                               bool parallel, Listing& listing,
                                               Diagnostics& diagnostics);

}  // namespace kumiko::emit::mlir
