#pragma once

#include <array>
#include <string_view>

#include "core/lir/module.hpp"
#include "core/passes/remarks.hpp"

/// Each pass takes any valid LIR to valid LIR with the same results, so they run in any order.
namespace kumiko::passes {

void hoist_scalars(lir::Module& module, Remarks& remarks);
void inline_declarations(lir::Module& module, Remarks& remarks);
void reuse_values(lir::Module& module, Remarks& remarks);
void schedule(lir::Module& module, Remarks& remarks);
void fuse_loops(lir::Module& module, Remarks& remarks);
void remove_dead_code(lir::Module& module, Remarks& remarks);
void hoist_invariants(lir::Module& module, Remarks& remarks);
void propagate_constants(lir::Module& module, Remarks& remarks);
void simplify(lir::Module& module, Remarks& remarks);
void fuse_siblings(lir::Module& module, Remarks& remarks);
void parallelize(lir::Module& module, Remarks& remarks);

// These three are wrong on purpose. Each is one of the above with one of its rules left out.
void reuse_values_ignoring_scope(lir::Module& module, Remarks& remarks);
void fuse_ignoring_dominance(lir::Module& module, Remarks& remarks);
void inline_keeping_loop_registers(lir::Module& module, Remarks& remarks);

struct Pass {
  std::string_view name;
  void (*run)(lir::Module&, Remarks&);
  std::string_view summary;
  bool is_broken = false;  ///< Wrong on purpose, to show how a miscompile is caught.
};

/// The command line, the playground and the tests all read this table.
inline constexpr auto kPasses = std::to_array<Pass>({
    {"hoist-scalars", hoist_scalars, "Read declarations without axes before the loops"},
    {"inline", inline_declarations, "Replace each use of a declaration with a copy of its code"},
    {"cse", reuse_values, "Calculate each value once"},
    {"schedule", schedule, "Order outer loop bodies so that inner loops come together"},
    {"fuse", fuse_loops, "Merge neighbouring loops over one array"},
    {"dce", remove_dead_code, "Remove instructions whose results are never used"},
    {"licm", hoist_invariants, "Lift unchanging work out of loops"},
    {"const-prop", propagate_constants, "Calculate what is constant while compiling"},
    {"simplify", simplify, "Apply exact identities, and merge repeated reductions"},
    {"fuse-siblings", fuse_siblings, "Merge independent loops over one array, wherever they stand"},
    {"parallelize", parallelize, "Mark each loop as parallel or as a reduction"},
});

/// These run only where they are asked for by name.
inline constexpr auto kBrokenPasses = std::to_array<Pass>({
    {"broken-cse", reuse_values_ignoring_scope, "Wrong on purpose: CSE that ignores scope", true},
    {"broken-fuse", fuse_ignoring_dominance,
     "Wrong on purpose: fusion that puts a loop above a value that it uses", true},
    {"broken-inline", inline_keeping_loop_registers,
     "Wrong on purpose: inlining that reuses the callee's loop registers", true},
});

constexpr const Pass* find_pass(std::string_view name) {
  for (const Pass& pass : kPasses)
    if (pass.name == name) return &pass;
  for (const Pass& pass : kBrokenPasses)
    if (pass.name == name) return &pass;
  return nullptr;
}

}  // namespace kumiko::passes
