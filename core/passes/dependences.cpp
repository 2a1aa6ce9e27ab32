#include "core/passes/dependences.hpp"

#include <algorithm>

#include "core/lir/walk.hpp"

namespace kumiko::passes {

using namespace lir;

Dependences find_dependences(const Block& block, Starts starts) {
  RegisterMap<std::size_t> writers;
  Dependences waits_for(block.size());
  for (std::size_t item = 0; item < block.size(); ++item) {
    std::vector<std::size_t>& earlier = waits_for[item];
    for_each_op_from(block[item], [&](const Op& op) {
      const bool adds = op.is(Opcode::AccAdd);
      for (const Reg operand :
           std::span(op.operands).subspan(adds && starts == Starts::Ignored ? 1 : 0))
        if (const auto writer = writers.find(operand);
            writer != writers.end() && writer->second != item)
          earlier.push_back(writer->second);
      if (adds) writers[op.operands.front()] = item;
    });
    std::ranges::sort(earlier);
    earlier.erase(std::unique(earlier.begin(), earlier.end()), earlier.end());
    if (block[item].result) writers[block[item].result] = item;
  }
  return waits_for;
}

void reorder(Block& block, const std::vector<std::size_t>& order) {
  Block reordered;
  reordered.reserve(order.size());
  for (const std::size_t item : order) reordered.push_back(std::move(block[item]));
  block = std::move(reordered);
}

}  // namespace kumiko::passes
