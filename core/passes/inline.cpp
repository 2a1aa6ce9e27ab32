// Replaces each `load_decl` with a copy of the callee's code. The callee's output loops are left
// out: the copy borrows the caller's loops over the same arrays, and goes into the innermost of
// those, which may be further out than the load was.
//
// Giving every use its own copy is simplest to follow, and CSE tidies up afterwards, but it can
// double the code with each declaration. Above a budget, the uses of one value share a copy
// instead.

#include <algorithm>
#include <iterator>
#include <map>

#include "core/base/limits.hpp"
#include "core/passes/inline_plan.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kInlined{.code = "inlined",
                          .effect = Effect::Inlined,
                          .message = "`{name}` was replaced by a copy of its code",
                          .phrase = "replaced by"};
constexpr Reason kCopyShared{.code = "copy-shared",
                             .effect = Effect::Inlined,
                             .message = "`{name}` shares the copy made for an earlier use",
                             .phrase = "replaced by"};
constexpr Reason kOverBudget{
    .code = "over-budget",
    .message = "not inlined: with a copy of `{name}` the code would grow too large"};

// In ops copied, on top of a multiple of the module's size.
constexpr std::size_t kBudgetForOwnCopies = 20'000;
constexpr std::size_t kBudgetForSharedCopies = 100'000;
constexpr std::size_t kGrowthAllowed = 4;

enum class LoopRegisters : bool { Kept, Renamed };

void append(Block& to, Block& from) { std::ranges::move(from, std::back_inserter(to)); }

/// Makes one copy of a callee, with new registers, numbered from top to bottom.
class Copier {
 public:
  Copier(Module& module, const Op& load, const Declaration& callee,
         const std::vector<const Op*>& borrowed)
      : module_(module), load_(load.id), output_(output_loops(callee)) {
    for (std::size_t i = 0; i < borrowed.size(); ++i) {
      renaming_.add(output_[i]->result, borrowed[i]->result);
      renaming_.add(output_[i]->index, borrowed[i]->index);
    }
    copy_into(code, callee.body);
  }

  Block code;
  Reg result;  ///< What the callee yields.

 private:
  void copy_into(Block& target, const Block& block) {
    for (const Op& op : block) {
      if (op.is(Opcode::Yield)) {
        result = renaming_(op.operands.front());
      } else if (std::ranges::count(output_, &op) > 0) {
        copy_into(target, op.body);
      } else {
        target.push_back(copy_of(op));
      }
    }
  }

  Op copy_of(const Op& op) {
    Op copy = op;
    copy.id = module_.new_op_id();
    copy.copied_from = op.id;
    copy.copied_for = load_;
    renaming_.apply_to_operands(copy);
    if (op.is(Opcode::DeclAcc)) ++module_.last_register_number;  // Kumi skips a number here.
    for (Reg* reg : {&copy.result, &copy.index}) {
      if (!*reg) continue;
      const Reg fresh = module_.new_register(op.is(Opcode::DeclAcc) ? "acc" : "t");
      renaming_.add(std::exchange(*reg, fresh), fresh);
    }
    if (op.is(Opcode::Loop)) {
      copy.label = ++module_.last_loop_label;
      copy.body.clear();
      copy_into(copy.body, op.body);
    }
    return copy;
  }

  Module& module_;
  OpId load_;
  std::vector<const Op*> output_;
  Renaming renaming_;
};

class Inliner {
 public:
  Inliner(Module& module, Remarks& remarks, LoopRegisters loop_registers)
      : module_(module),
        remarks_(remarks),
        loop_registers_(loop_registers),
        originals_(module.declarations),
        plan_(module) {
    const std::size_t allowance = kGrowthAllowed * count_ops(module);
    shares_copies_ = plan_.ops_to_copy() > kBudgetForOwnCopies + allowance;
    budget_ = kBudgetForSharedCopies + allowance;
  }

  void run() {
    for_each_declaration(module_, remarks_, [&](Declaration& declaration) {
      replacements_ = {};
      shared_.clear();
      expand_loads(declaration.body);
      deliver_parcels(0, 0, declaration.body);
    });
  }

 private:
  /// A copy on its way to the start of the body of the `depth`-th open loop.
  struct Parcel {
    std::size_t depth;
    Block code;
  };

  void expand_loads(Block& block) {
    Block expanded;
    for (Op& op : block) {
      replacements_.apply_to_operands(op);
      if (op.is(Opcode::LoadDecl) && try_to_expand(op, expanded)) continue;
      definers_.resize(module_.register_names.size());
      for (const Reg reg : {op.result, op.index})
        if (reg) definers_[reg] = op.id;
      if (op.is(Opcode::Loop)) {
        const std::size_t first_parcel = parcels_.size();
        open_loops_.push_back(&op);
        expand_loads(op.body);
        deliver_parcels(first_parcel, open_loops_.size(), op.body);
        open_loops_.pop_back();
      }
      expanded.push_back(std::move(op));
    }
    block = std::move(expanded);
  }

  /// Puts the parcels from `first` on that are for `depth` at the start of a block.
  void deliver_parcels(std::size_t first, std::size_t depth, Block& block) {
    Block delivered;
    std::size_t kept = first;
    for (std::size_t i = first; i < parcels_.size(); ++i) {
      if (parcels_[i].depth == depth) {
        append(delivered, parcels_[i].code);
      } else {
        std::swap(parcels_[kept++], parcels_[i]);
      }
    }
    parcels_.resize(kept);
    if (delivered.empty()) return;
    append(delivered, block);
    block = std::move(delivered);
  }

  bool try_to_expand(const Op& load, Block& here) {
    const Declaration& callee = originals_[load.callee];
    const std::pair value(load.callee, load.operands);
    const auto known = shared_.find(value);
    const bool is_shared = known != shared_.end();
    const Reason* blocker = plan_.blocker(nesting_ > 0 ? load.copied_from : load.id);
    if (blocker == nullptr && !is_shared && (budget_ == 0 || nesting_ >= limits::kNesting))
      blocker = &kOverBudget;
    if (blocker != nullptr) {
      remarks_.decline(*blocker, load, nullptr, callee.name);
      return false;
    }
    const std::size_t remark = remarks_.all().size();
    if (!remarks_.apply(is_shared ? kCopyShared : kInlined, load, nullptr, callee.name))
      return false;
    const Reg result = is_shared ? known->second : expand(load, callee, here);
    remarks_.set_cause(remark, definers_[result], callee.span);
    replacements_.add(load.result, result);
    if (shares_copies_) shared_.emplace(value, result);
    return true;
  }

  Reg expand(const Op& load, const Declaration& callee, Block& here) {
    std::vector<const Op*> borrowed;
    borrowed.reserve(load.operands.size());
    if (loop_registers_ == LoopRegisters::Renamed)
      for (const Reg position : load.operands)
        borrowed.push_back(*std::ranges::find(open_loops_, position, &Op::index));
    Copier copy(module_, load, callee, borrowed);
    budget_ -= std::min(budget_, count_ops(callee.body));

    const std::size_t first_parcel = parcels_.size();
    ++nesting_;
    expand_loads(copy.code);
    --nesting_;

    const Reg result = replacements_(copy.result);
    const std::size_t depth = depth_for(copy.code, result, load, first_parcel);
    // A shared copy goes to the start of its loop, where every later use can reach it.
    if (depth < open_loops_.size() || shares_copies_) {
      parcels_.push_back({depth, std::move(copy.code)});
    } else {
      deliver_parcels(first_parcel, depth, copy.code);
      append(here, copy.code);
    }
    return result;
  }

  /// Which open loop defines a register, from 1; 0 if none does.
  std::size_t depth_of(Reg reg) const {
    for (std::size_t depth = open_loops_.size(); depth > 0; --depth)
      if (open_loops_[depth - 1]->result == reg || open_loops_[depth - 1]->index == reg)
        return depth;
    return 0;
  }

  /// A copy belongs in the innermost loop that it borrows.
  std::size_t depth_for(const Block& code, Reg result, const Op& load,
                        std::size_t first_parcel) const {
    std::size_t innermost = 0;
    for (const Reg position : load.operands) innermost = std::max(innermost, depth_of(position));
    // One exception keeps the dumps equal to Kumi's, which places by rank: the copy of a mere name
    // for an element holds only unused loads, and stays at its rank if their operands allow.
    const std::size_t rank = std::min(load.operands.size(), innermost);
    bool fits_at_rank = depth_of(result) > 0;
    for (std::size_t i = first_parcel; fits_at_rank && i < parcels_.size(); ++i)
      fits_at_rank = parcels_[i].depth <= rank;
    if (!fits_at_rank || shares_copies_) return innermost;
    for_each_op(code, [&](const Op& op) {
      for (const Reg operand : op.operands)
        fits_at_rank = fits_at_rank && depth_of(operand) <= rank;
    });
    return fits_at_rank ? rank : innermost;
  }

  Module& module_;
  Remarks& remarks_;
  LoopRegisters loop_registers_;
  /// Copies are made from the declarations as they stood before this pass.
  IdVector<DeclarationId, Declaration> originals_;
  InlinePlan plan_;
  bool shares_copies_ = false;
  std::size_t budget_ = 0;

  std::vector<const Op*> open_loops_;
  std::vector<Parcel> parcels_;
  IdVector<Reg, OpId> definers_;
  Renaming replacements_;  ///< From each expanded load to its copy's result.
  std::map<std::pair<DeclarationId, std::vector<Reg>>, Reg> shared_;
  int nesting_ = 0;  ///< How many copies are being expanded inside each other.
};

}  // namespace

void inline_declarations(Module& module, Remarks& remarks) {
  Inliner(module, remarks, LoopRegisters::Renamed).run();
}

void inline_keeping_loop_registers(Module& module, Remarks& remarks) {
  Inliner(module, remarks, LoopRegisters::Kept).run();
}

}  // namespace kumiko::passes
