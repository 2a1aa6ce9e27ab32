// Reorders the body of each top-level loop breadth-first: first all that waits for nothing, then
// all that waited only for those, and so on. Inner loops over one array wait for the same load, so
// they end up side by side, where fusion can merge them.

#include <algorithm>

#include "core/passes/dependences.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kReordered{.code = "reordered",
                            .effect = Effect::Moved,
                            .message =
                                "`{subject}` moved up in the loop over `{name}`, past work that "
                                "it does not wait for",
                            .note = "it now stands above this",
                            .phrase = "moved up in {name}"};
constexpr Reason kWaitsForLoop{
    .code = "waits-for-loop",
    .message =
        "not moved up: this loop over `{name}` waits for `{cause}`, which comes after the "
        "loop before it",
    .note = "it is calculated here"};

std::vector<std::size_t> breadth_first_order(const Dependences& waits_for) {
  Dependences waiting_on(waits_for.size());
  std::vector<std::size_t> unmet(waits_for.size());
  std::vector<std::size_t> queue;
  for (std::size_t item = 0; item < waits_for.size(); ++item) {
    for (const std::size_t earlier : waits_for[item]) waiting_on[earlier].push_back(item);
    unmet[item] = waits_for[item].size();
    if (unmet[item] == 0) queue.push_back(item);
  }
  for (std::size_t front = 0; front < queue.size(); ++front)
    for (const std::size_t item : waiting_on[queue[front]])
      if (--unmet[item] == 0) queue.push_back(item);
  return queue;
}

void reorder_body(Op& loop, const Module& module, Remarks& remarks) {
  Block& body = loop.body;
  // The start of an accumulator waits for nothing, and so stays ahead of its loop in any case.
  const Dependences waits_for = find_dependences(body, Starts::Ignored);
  std::vector<std::size_t> order = breadth_first_order(waits_for);

  // Items are placed one by one. Each that is not the first of those left has moved.
  std::vector<bool> is_placed(body.size());
  std::vector<bool> is_after_loop(body.size());
  bool has_placed_loop = false;
  std::size_t first_left = 0;
  std::size_t placed = 0;
  for (; placed < order.size(); ++placed) {
    const std::size_t item = order[placed];
    const Op& op = body[item];
    if (item != first_left &&
        !remarks.apply(kReordered, op, &body[first_left], module.axes[loop.axis].name))
      break;
    if (op.is(Opcode::Loop)) {
      for (const std::size_t earlier : waits_for[item]) {
        if (!is_after_loop[earlier]) continue;
        remarks.decline(kWaitsForLoop, op, &body[earlier], module.axes[op.axis].name);
        break;
      }
      has_placed_loop = true;
    }
    is_placed[item] = true;
    is_after_loop[item] = has_placed_loop;
    while (first_left < body.size() && is_placed[first_left]) ++first_left;
  }
  // If the pass was stopped, the rest keeps its old order.
  for (std::size_t item = first_left; item < body.size(); ++item)
    if (!is_placed[item]) order[placed++] = item;

  reorder(body, order);
}

}  // namespace

void schedule(Module& module, Remarks& remarks) {
  for_each_declaration(module, remarks, [&](Declaration& declaration) {
    for (Op& op : declaration.body)
      if (op.is(Opcode::Loop)) reorder_body(op, module, remarks);
  });
}

}  // namespace kumiko::passes
