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
    code.reserve(callee.body.size());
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
        renew(target.emplace_back(op), op);
      }
    }
  }

  void renew(Op& copy, const Op& op) {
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
      expand_body(declaration.body);
    });
  }

 private:
  /// A copy on its way to the start of the body of the `depth`-th open loop.
  struct Parcel {
    std::size_t depth;
    Block code;
  };

  /// For the body of the declaration, or of the innermost open loop.
  void expand_body(Block& body) {
    const std::size_t first_parcel = parcels_.size();
    Block expanded;
    expanded.reserve(body.size());
    expand_loads(body, expanded);
    deliver_parcels(first_parcel, expanded, 0);
    body = std::move(expanded);
  }

  /// Moves `code` to the end of `here`, with copies in place of its loads.
  void expand_loads(Block& code, Block& here) {
    for (Op& op : code) {
      replacements_.apply_to_operands(op);
      if (op.is(Opcode::LoadDecl) && try_to_expand(op, here)) continue;
      definers_.resize(module_.register_names.size());
      for (const Reg reg : {op.result, op.index})
        if (reg) definers_[reg] = op.id;
      if (op.is(Opcode::Loop)) {
        open_loops_.push_back(&op);
        expand_body(op.body);
        open_loops_.pop_back();
      }
      here.push_back(std::move(op));
    }
  }

  /// Of the parcels from `first` on, puts those for the innermost open loop at `place` in `here`.
  void deliver_parcels(std::size_t first, Block& here, std::ptrdiff_t place) {
    const auto is_for_outer_loop = [&](const Parcel& parcel) {
      return parcel.depth < open_loops_.size();
    };
    const std::span<Parcel> waiting = std::span(parcels_).subspan(first);
    std::size_t size = 0;
    for (const Parcel& parcel : waiting) size += is_for_outer_loop(parcel) ? 0 : parcel.code.size();
    auto to = here.insert(here.begin() + place, size, Op());
    std::size_t kept = first;
    for (Parcel& parcel : waiting) {
      if (is_for_outer_loop(parcel)) {
        std::swap(parcels_[kept++], parcel);
      } else {
        to = std::ranges::move(parcel.code, to).out;
      }
    }
    parcels_.resize(kept);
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
    const std::ptrdiff_t start = std::ssize(here);
    ++nesting_;
    expand_loads(copy.code, here);
    --nesting_;

    const Reg result = replacements_(copy.result);
    const std::span<Op> code(here.begin() + start, here.end());
    const std::size_t depth = depth_for(code, result, load, first_parcel);
    // A shared copy goes to the start of its loop, where every later use can reach it.
    if (depth < open_loops_.size() || shares_copies_) {
      parcels_.push_back(
          {depth, {std::move_iterator(code.begin()), std::move_iterator(code.end())}});
      here.erase(here.begin() + start, here.end());
    } else {
      deliver_parcels(first_parcel, here, start);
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
  std::size_t depth_for(std::span<const Op> code, Reg result, const Op& load,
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
  std::map<std::pair<DeclarationId, Operands>, Reg> shared_;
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
