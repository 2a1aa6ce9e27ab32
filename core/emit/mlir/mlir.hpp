#pragma once

#include "core/emit/emit.hpp"

/// The MLIR export: `func`, `scf`, `memref`, `arith` and `math` over columns. See docs/mlir.md.
namespace kumiko::emit::mlir {

/// Fills in `code`, which has the compilation's sources already.
void write_module(const snast::Schema& schema, const lir::Module& module, const Options& options,
                  Code& code);

}  // namespace kumiko::emit::mlir
