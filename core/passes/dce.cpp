// Dead code elimination. Uses follow their definitions, so one sweep from the bottom up meets every
// use of a register before it has to decide about the op that defines it.

#include <algorithm>

#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

void sweep_up(Block& block, IdVector<Reg, bool>& used, Remarks& remarks) {
  const auto is_dead = [&](const Op& op) { return is_pure(op.opcode) && !used[op.result]; };
  for (auto op = block.rbegin(); op != block.rend(); ++op) {
    if (is_dead(*op)) {
      remarks.add(Reason::Unused, *op);
      continue;
    }
    sweep_up(op->body, used, remarks);
    for (const Reg operand : op->operands) used[operand] = true;
  }
  std::erase_if(block, is_dead);
}

}  // namespace

void remove_dead_code(Module& module, Remarks& remarks) {
  IdVector<Reg, bool> used(module.register_names.size());
  for (Declaration& declaration : module.declarations) sweep_up(declaration.body, used, remarks);
}

}  // namespace kumiko::passes
