// Merges two loops over the same array when only the bookkeeping of accumulators stands between
// them: the starts move up above the merged loop, and the reads stay below it. That is legal unless
// the second loop needs one of those reads, as in `x / sum(x)`.

#include <algorithm>
#include <iterator>
#include <optional>

#include "core/lir/walk.hpp"
#include "core/passes/fusion.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kLoadedTwice{
    .code = "loaded-twice",
    .message =
        "not fused: each loop loads `{name}` for itself, and only `cse` shows that it is one array",
    .note = "this is the loop before"};
constexpr Reason kOtherCollection{
    .code = "other-collection",
    .message = "not fused: this loop runs over `{name}`, and the one before over another axis",
    .note = "this is the loop before"};
constexpr Reason kWorkBetween{
    .code = "work-between",
    .message = "not fused: `{cause}` stands between the two loops over `{name}`",
    .note = "it is calculated here"};

struct Blocker {
  const Reason* reason;
  const Op* cause;
};

/// The latest loop of a block, and all that has followed it.
class Tail {
 public:
  bool empty() const { return ops_.empty(); }
  Op& loop() { return ops_.front(); }

  void add(Op op) {
    const bool is_finished_result = op.is(Opcode::AccLoad) || first_result_used_by(op);
    if (!empty() && is_finished_result) finished_results_.emplace(op.result, ops_.size());
    if (!op.is(Opcode::DeclAcc) && !op.is(Opcode::AccLoad) && first_work_ == 0)
      first_work_ = ops_.size();
    ops_.push_back(std::move(op));
  }

  std::optional<Blocker> blocker(const Op& second) const {
    const Op& first = ops_.front();
    if (first.axis != second.axis) return Blocker{&kOtherCollection, &first};
    if (first.operands != second.operands) return Blocker{&kLoadedTwice, &first};
    if (const auto result = first_result_used_by(second))
      return Blocker{&kNeedsFinishedResult, &ops_[*result]};
    if (first_work_ > 0) return Blocker{&kWorkBetween, &ops_[first_work_]};
    return std::nullopt;
  }

  /// Moves the starts of accumulators to `above`.
  void make_way(Block& above, Remarks& remarks, std::string_view axis) {
    for (std::size_t i = settled_; i < ops_.size(); ++i) {
      if (ops_[i].is(Opcode::DeclAcc) && remarks.apply(kMadeWay, ops_[i], &loop(), axis)) {
        above.push_back(std::move(ops_[i]));
        continue;
      }
      if (ops_[i].is(Opcode::AccLoad)) finished_results_[ops_[i].result] = settled_;
      std::swap(ops_[settled_++], ops_[i]);
    }
    ops_.resize(settled_);
  }

  void move_to(Block& block) {
    std::ranges::move(ops_, std::back_inserter(block));
    *this = {};
  }

 private:
  std::optional<std::size_t> first_result_used_by(const Op& user) const {
    std::optional<std::size_t> first;
    if (finished_results_.empty()) return first;
    for_each_op_from(user, [&](const Op& op) {
      for (const Reg operand : op.operands)
        if (const auto found = finished_results_.find(operand); found != finished_results_.end())
          first = std::min(first.value_or(found->second), found->second);
    });
    return first;
  }

  Block ops_;
  /// Where the ops stand that read an accumulator, or use such a reading.
  RegisterMap<std::size_t> finished_results_;
  std::size_t first_work_ = 0;  ///< The first op that is no bookkeeping; 0 if there is none.
  std::size_t settled_ = 1;     ///< Before this, no start is left.
};

bool try_to_fuse(Tail& tail, Op& second, Block& above, std::string_view axis, Remarks& remarks) {
  if (const std::optional<Blocker> blocker = tail.blocker(second)) {
    remarks.decline(*blocker->reason, second, blocker->cause, axis);
    return false;
  }
  tail.make_way(above, remarks, axis);
  if (!remarks.apply(kFused, second, &tail.loop(), axis)) return false;
  append_body(tail.loop(), second);
  return true;
}

void fuse_neighbours(Block& block, const Module& module, Remarks& remarks) {
  Block done;
  done.reserve(block.size());
  Tail tail;
  for (Op& op : block) {
    if (op.is(Opcode::Loop) && !tail.empty()) {
      if (try_to_fuse(tail, op, done, module.axes[op.axis].name, remarks)) continue;
      tail.move_to(done);
    }
    if (op.is(Opcode::Loop) || !tail.empty()) {
      tail.add(std::move(op));
    } else {
      done.push_back(std::move(op));
    }
  }
  tail.move_to(done);
  block = std::move(done);
}

void fuse_in(Block& block, const Module& module, Remarks& remarks) {
  if (std::ranges::count(block, Opcode::Loop, &Op::opcode) > 1)
    fuse_neighbours(block, module, remarks);
  // Merging bodies may have brought inner loops together.
  for (Op& op : block) fuse_in(op.body, module, remarks);
}

}  // namespace

void fuse_loops(Module& module, Remarks& remarks) {
  for_each_declaration(module, remarks, [&](Declaration& declaration) {
    fuse_in(declaration.body, module, remarks);
  });
  explain_separate_declarations(module, remarks);
}

}  // namespace kumiko::passes
