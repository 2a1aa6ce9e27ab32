// Merges two loops over the same array when only the bookkeeping of accumulators stands between
// them: the starts move up above the merged loop, and the reads stay below it. That is legal unless
// the second loop needs one of those reads, as in `x / sum(x)`.

#include <algorithm>
#include <iterator>
#include <optional>

#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

struct Blocker {
  Reason reason;
  const Op* cause;
};

std::optional<Blocker> fusion_blocker(const Op& first, std::span<const Op> between,
                                      const Op& second) {
  if (first.operands != second.operands || first.axis != second.axis)
    return Blocker{Reason::OtherCollection, &first};
  RegisterMap<bool> used;
  for_each_op(second.body, [&](const Op& op) {
    for (const Reg operand : op.operands) used[operand] = true;
  });
  for (const Op& op : between)
    if (op.is(Opcode::AccLoad) && used.contains(op.result))
      return Blocker{Reason::NeedsFinishedResult, &op};
  for (const Op& op : between)
    if (!op.is(Opcode::DeclAcc) && !op.is(Opcode::AccLoad))
      return Blocker{Reason::WorkBetween, &op};
  return std::nullopt;
}

void append_body(Op& first, Op& second) {
  Renaming renaming;
  renaming.add(second.result, first.result);
  renaming.add(second.index, first.index);
  for_each_op(second.body, [&](Op& op) { renaming.apply_to_operands(op); });
  std::ranges::move(second.body, std::back_inserter(first.body));
}

void fuse_in(Block& block, const Module& module, Remarks& remarks) {
  Block done;
  Block tail;  // The latest loop and all that has followed it.
  for (Op& op : block) {
    if (op.is(Opcode::Loop) && !tail.empty()) {
      const auto blocker = fusion_blocker(tail.front(), std::span(tail).subspan(1), op);
      remarks.add(blocker ? blocker->reason : Reason::Fused, op,
                  blocker ? blocker->cause : &tail.front(), module.axes[op.axis].name);
      if (!blocker) append_body(tail.front(), op);
      Block after;
      for (Op& item : tail)
        (blocker || item.is(Opcode::DeclAcc) ? done : after).push_back(std::move(item));
      tail = std::move(after);
      if (!blocker) continue;
    }
    (op.is(Opcode::Loop) || !tail.empty() ? tail : done).push_back(std::move(op));
  }
  std::ranges::move(tail, std::back_inserter(done));
  block = std::move(done);
  // Merging bodies may have brought inner loops together.
  for (Op& op : block) fuse_in(op.body, module, remarks);
}

}  // namespace

void fuse_loops(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) fuse_in(declaration.body, module, remarks);
}

}  // namespace kumiko::passes
