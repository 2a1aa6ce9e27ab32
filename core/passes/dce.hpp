#pragma once

#include "core/passes/remarks.hpp"

namespace kumiko::passes {

/// Like `remove_dead_code`, but also removes reductions that nothing reads, and loops that are then
/// empty.
void remove_dead_code_and_loops(lir::Module& module, Remarks& remarks);

}  // namespace kumiko::passes
