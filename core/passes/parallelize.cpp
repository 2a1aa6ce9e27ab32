// Marks each loop as MLIR's linalg does its iterators. All that one iteration can pass to the next
// is an accumulator, so a loop is a reduction if it adds to one that starts outside it, and else
// parallel.

#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kParallel{
    .code = "parallel",
    .effect = Effect::Rewritten,
    .message = "the loop over `{name}` is parallel: no iteration affects another",
    .phrase = "marked parallel"};
constexpr Reason kReduction{.code = "reduction",
                            .effect = Effect::Rewritten,
                            .message =
                                "the loop over `{name}` is a reduction, and not parallel: each "
                                "iteration adds to `{cause_source}`",
                            .note = "it is added to here",
                            .phrase = "marked as a reduction"};
constexpr Reason kAlreadyMarked{.code = "already-marked",
                                .message = "the loop over `{name}` has its mark already"};

void mark(Op& loop, std::string_view axis, Remarks& remarks) {
  if (loop.kind != LoopKind::Unmarked) return remarks.decline(kAlreadyMarked, loop, nullptr, axis);
  const Op* addition = carried_addition(loop);
  if (remarks.apply(addition != nullptr ? kReduction : kParallel, loop, addition, axis))
    loop.kind = addition != nullptr ? LoopKind::Reduction : LoopKind::Parallel;
}

}  // namespace

void parallelize(Module& module, Remarks& remarks) {
  for_each_declaration(module, remarks, [&](Declaration& declaration) {
    for_each_op(declaration.body, [&](Op& op) {
      if (op.is(Opcode::Loop)) mark(op, module.axes[op.axis].name, remarks);
    });
  });
}

}  // namespace kumiko::passes
