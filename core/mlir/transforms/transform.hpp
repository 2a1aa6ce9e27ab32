#pragma once

#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

/// The sequence `@__transform_main`, if the module has one.
const Op* transform_script(const Module& module);

/// Does what that sequence says, as `--transform-interpreter` does. `printed` gets the text of each
/// `transform.print`. Throws a Failure at the first step that cannot be done.
void run_transform_script(Module& module, Diagnostics& remarks, std::string& printed);

}  // namespace kumiko::mlir
