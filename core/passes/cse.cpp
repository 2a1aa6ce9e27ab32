// Common subexpression elimination: a pure op is dropped if an equal one has already run. "Already"
// means in this block or one around it; an op in a loop that has ended may never have run at all.

#include <map>
#include <utility>
#include "core/kernels/function_groups.hpp"
#include "core/lir/calculation.hpp"
#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kSameValue{.code = "same-value",
                            .effect = Effect::Merged,
                            .message = "`{subject}` has been calculated already",
                            .note = "this one is kept",
                            .phrase = "merged with"};
constexpr Reason kLoopHasEnded{
    .code = "loop-has-ended",
    .message =
        "not merged: `{subject}` was calculated before, but inside a loop over `{name}` "
        "that has ended and may never have run",
    .note = "this is the earlier one"};

constexpr Reason kOperandsSwapped{
    .code = "operands-swapped",
    .message =
        "not merged: `{subject}` has the operands of `{cause}` in the other order, and CSE "
        "merges only instructions that are written alike",
    .note = "this is the earlier one"};
constexpr Reason kLoadInOtherDeclaration{
    .code = "other-declaration",
    .message =
        "not merged: `{name}` loads the same input, but each declaration is calculated by itself, "
        "and CSE works within one",
    .note = "this is its load"};

bool is_commutative(const Op& op) {
  using enum Function;
  return op.is(Opcode::Call) && is_one_of<Add, Mul, Eq, Neq>(op.function) &&
         !op.type.is(TypeKind::String);
}

enum class Scoping : bool { Ignored, Respected };

class ValueTable {
 public:
  ValueTable(const Module& module, Remarks& remarks, Scoping scoping)
      : module_(module), remarks_(remarks), scoping_(scoping) {}

  void run(Block& body) {
    known_.reserve(body.size());
    walk_block(body, {});
    renaming_.erase_replaced(body);
  }

 private:
  struct Scope {
    AxisId axis;
    bool has_ended = false;
  };
  struct Known {
    const Op* op;
    std::size_t scope;
  };

  void walk_block(Block& block, AxisId axis) {
    const std::size_t scope = scopes_.size();
    scopes_.push_back({axis});
    for (Op& op : block) {
      renaming_.apply_to_operands(op);
      if (op.is(Opcode::Loop)) walk_block(op.body, op.axis);
      if (is_pure(op.opcode)) look_up(op, scope);
    }
    scopes_[scope].has_ended = scoping_ == Scoping::Respected;
  }

  void look_up(const Op& op, std::size_t scope) {
    const auto [entry, is_new] = known_.try_emplace(&op, Known{&op, scope});
    if (is_new) return explain_swapped_operands(op);
    Known& earlier = entry->second;
    if (const Scope& home = scopes_[earlier.scope]; home.has_ended) {
      remarks_.decline(kLoopHasEnded, op, earlier.op, module_.axes[home.axis].name);
      earlier = {&op, scope};
    } else if (remarks_.apply(kSameValue, op, earlier.op)) {
      renaming_.add(op.result, earlier.op->result);
    }
  }

  void explain_swapped_operands(const Op& op) {
    if (!is_commutative(op) || op.operands[0] == op.operands[1]) return;
    const Op swapped{op.opcode, op.function, op.type, {op.operands[1], op.operands[0]}};
    const auto earlier = known_.find(&swapped);
    if (earlier != known_.end() && !scopes_[earlier->second.scope].has_ended)
      remarks_.decline(kOperandsSwapped, op, earlier->second.op);
  }

  const Module& module_;
  Remarks& remarks_;
  Scoping scoping_;
  std::vector<Scope> scopes_;
  CalculationMap<Known> known_;
  Renaming renaming_;
};

/// Says, once for each declaration, why it loads what an earlier one has loaded.
void explain_repeated_loads(Module& module, Remarks& remarks) {
  std::map<std::string_view, std::pair<const Declaration*, const Op*>> first_loads;
  for (const DeclarationId id : running_declarations(module)) {
    remarks.enter(id);
    const Declaration& declaration = module[id];
    bool is_explained = false;
    for_each_op(declaration.body, [&](const Op& op) {
      if (!op.is(Opcode::LoadInput)) return;
      const auto [owner, load] =
          first_loads.try_emplace(op.keys.front(), &declaration, &op).first->second;
      if (owner != &declaration && !std::exchange(is_explained, true))
        remarks.decline(kLoadInOtherDeclaration, op, load, owner->name);
    });
  }
}

void reuse_everywhere(Module& module, Remarks& remarks, Scoping scoping) {
  for_each_declaration(module, remarks, [&](Declaration& declaration) {
    ValueTable(module, remarks, scoping).run(declaration.body);
  });
}

}  // namespace

void reuse_values(Module& module, Remarks& remarks) {
  reuse_everywhere(module, remarks, Scoping::Respected);
  explain_repeated_loads(module, remarks);
}

void reuse_values_ignoring_scope(Module& module, Remarks& remarks) {
  reuse_everywhere(module, remarks, Scoping::Ignored);
}

}  // namespace kumiko::passes
