// Reorders the body of each top-level loop breadth-first: first all that waits for nothing, then
// all that waited only for those, and so on. Inner loops over one array wait for the same load, so
// they end up side by side, where fusion can merge them.

#include <algorithm>
#include <set>

#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

/// For each item of a block, the earlier items that it has to wait for.
std::vector<std::set<std::size_t>> find_dependences(const Block& block) {
  RegisterMap<std::vector<std::size_t>> writers;
  std::vector<std::set<std::size_t>> waits_for(block.size());
  for (std::size_t item = 0; item < block.size(); ++item) {
    for_each_op_from(block[item], [&](const Op& op) {
      // A loop need not wait for its `decl_acc`, which waits for nothing and so stays ahead of it.
      // It writes the accumulator, though, and that is what makes `acc_load` wait for the loop.
      const bool adds = op.is(Opcode::AccAdd);
      for (const Reg operand : std::span(op.operands).subspan(adds ? 1 : 0))
        waits_for[item].insert(writers[operand].begin(), writers[operand].end());
      if (adds) writers[op.operands.front()].push_back(item);
    });
    waits_for[item].erase(item);
    if (block[item].result) writers[block[item].result].push_back(item);
  }
  return waits_for;
}

std::vector<std::size_t> breadth_first_order(const Block& block) {
  std::vector<std::set<std::size_t>> waits_for = find_dependences(block);
  std::vector<std::vector<std::size_t>> waiting_on(block.size());
  std::vector<std::size_t> queue;
  for (std::size_t item = 0; item < block.size(); ++item) {
    for (const std::size_t earlier : waits_for[item]) waiting_on[earlier].push_back(item);
    if (waits_for[item].empty()) queue.push_back(item);
  }
  for (std::size_t front = 0; front < queue.size(); ++front) {
    const std::size_t done = queue[front];
    for (const std::size_t item : waiting_on[done]) {
      waits_for[item].erase(done);
      if (waits_for[item].empty()) queue.push_back(item);
    }
  }
  return queue;
}

}  // namespace

void schedule(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) {
    for (Op& loop : declaration.body) {
      const std::vector<std::size_t> order = breadth_first_order(loop.body);
      if (std::ranges::is_sorted(order)) continue;
      Block reordered;
      for (const std::size_t item : order) reordered.push_back(std::move(loop.body[item]));
      loop.body = std::move(reordered);
      remarks.add(Reason::Reordered, loop, nullptr, module.axes[loop.axis].name);
    }
  }
}

}  // namespace kumiko::passes
