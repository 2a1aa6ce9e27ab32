#include "core/passes/fusion.hpp"

#include <algorithm>
#include <iterator>

#include "core/lir/walk.hpp"

namespace kumiko::passes {

using namespace lir;

void append_body(Op& first, Op& second) {
  Renaming renaming;
  renaming.add(second.result, first.result);
  renaming.add(second.index, first.index);
  for_each_op(second.body, [&](Op& op) {
    renaming.apply_to_operands(op);
    // One array may have two axes, as under `cross`. The declaration's own must stay.
    if (op.is(Opcode::Yield)) first.axis = second.axis;
  });
  std::ranges::move(second.body, std::back_inserter(first.body));
}

}  // namespace kumiko::passes
