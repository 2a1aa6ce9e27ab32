// A declaration without axes has one value, so reading it inside a loop is a waste. Moving the read
// out first also decides where inlining will put the declaration's code.

#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

void take_scalar_loads(Block& block, Block& taken) {
  Block kept;
  for (Op& op : block) {
    take_scalar_loads(op.body, taken);
    const bool is_scalar_load = op.is(Opcode::LoadDecl) && op.operands.empty();
    (is_scalar_load ? taken : kept).push_back(std::move(op));
  }
  block = std::move(kept);
}

}  // namespace

void hoist_scalars(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) {
    Block top;
    for (Op& op : declaration.body) {
      const std::size_t first_taken = top.size();
      take_scalar_loads(op.body, top);
      for (std::size_t i = first_taken; i < top.size(); ++i)
        remarks.add(Reason::ScalarHoisted, top[i], &op, module.axes[op.axis].name);
      top.push_back(std::move(op));
    }
    declaration.body = std::move(top);
  }
}

}  // namespace kumiko::passes
