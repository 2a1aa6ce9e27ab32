#pragma once

#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/lir/module.hpp"

namespace kumiko::lir {

struct Violation {
  Diagnostic diagnostic;
  OpId use;         ///< The op at fault, unless a whole declaration is.
  OpId definition;  ///< The op that it clashes with, if there is one.
};

/// Checks what every pass and the interpreter rely on, and gives the faults that it finds:
///
/// - Scope and dominance: a register is defined once, before each use, in a block around the use.
/// - Types: each op takes its operands' types and states the type that results.
/// - Axes: a loop runs over the input array of its axis, a declaration has one `yield`, inside
///   loops over just its axes, and it is loaded at one position for each of them.
/// - Accumulators: each has one `acc_add`, in a loop, and is read after that loop, in its own
///   block.
/// - Marks: a loop that is called `parallel` or `reduction` is one.
std::vector<Violation> find_violations(const Module& module);

/// The same faults, as diagnostics alone.
Diagnostics verify(const Module& module);

}  // namespace kumiko::lir
