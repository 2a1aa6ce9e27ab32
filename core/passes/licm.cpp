// Loop-invariant code motion: work that is the same on every turn moves in front of its loop. The
// loop may be empty and the op may fail, but a failure is only a value until it reaches an output,
// so running a pure op early is always safe.

#include <algorithm>
#include <limits>

#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

/// Takes the invariant ops out of a loop, in waves: first those that use nothing from the loop,
/// then those that use only the first wave, and so on.
std::vector<Block> take_invariants(Op& loop) {
  constexpr std::size_t kStays = std::numeric_limits<std::size_t>::max();
  // For each register of the loop, the first wave that could use it.
  RegisterMap<std::size_t> ready{{loop.result, kStays}, {loop.index, kStays}};
  std::vector<Block> waves;
  Block staying;
  for (Op& op : loop.body) {
    std::size_t wave = is_pure(op.opcode) ? 0 : kStays;
    for (const Reg operand : op.operands)
      if (const auto found = ready.find(operand); found != ready.end())
        wave = std::max(wave, found->second);
    if (op.result) ready[op.result] = wave == kStays ? kStays : wave + 1;
    if (wave == waves.size()) waves.emplace_back();
    (wave == kStays ? staying : waves[wave]).push_back(std::move(op));
  }
  loop.body = std::move(staying);
  return waves;
}

void hoist_in(Block& block, const Module& module, Remarks& remarks) {
  Block rebuilt;
  for (Op& op : block) {
    if (op.is(Opcode::Loop)) {
      // Inner loops go first: what leaves one may be able to leave this one too.
      hoist_in(op.body, module, remarks);
      for (Block& wave : take_invariants(op)) {
        for (Op& invariant : wave) {
          remarks.add(Reason::Invariant, invariant, &op, module.axes[op.axis].name);
          rebuilt.push_back(std::move(invariant));
        }
      }
    }
    rebuilt.push_back(std::move(op));
  }
  block = std::move(rebuilt);
}

}  // namespace

void hoist_invariants(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) hoist_in(declaration.body, module, remarks);
}

}  // namespace kumiko::passes
