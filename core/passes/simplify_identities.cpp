// School algebra says that x + 0 is x. Here that is false if x is null, which cannot be added, and
// false for the float -0.0. So each identity is applied only where none of its exceptions can
// occur.

#include <cmath>

#include "core/kernels/compare.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/function_groups.hpp"
#include "core/kernels/value_text.hpp"
#include "core/lir/op_types.hpp"
#include "core/lir/walk.hpp"
#include "core/passes/simplify.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kIdentity{.code = "identity",
                           .effect = Effect::Merged,
                           .message = "`{subject}` is always just `{cause}`",
                           .phrase = "simplified, and replaced by"};
constexpr Reason kAbsorbed{.code = "absorbed",
                           .effect = Effect::Rewritten,
                           .message = "`{subject}` is always {name}",
                           .phrase = "simplified to {name}"};
constexpr Reason kMayBeNull{.code = "may-be-null",
                            .message =
                                "not simplified: the LIR does not rule out that `{cause}` is null, "
                                "and then `{subject}` would differ from it"};
constexpr Reason kMayFail{.code = "may-fail",
                          .message =
                              "not simplified: the LIR does not rule out that `{cause}` is null or "
                              "fails, as by overflow, and `{subject}` must not hide that"};
constexpr Reason kNegativeZero{
    .code = "negative-zero",
    .message = "not simplified: `{subject}` differs from `{cause}` if that is -0.0"};
constexpr Reason kNotANumber{
    .code = "not-a-number",
    .message = "not simplified: `{subject}` depends on `{cause}` if that is NaN or infinite"};
constexpr Reason kRounds{.code = "rounds",
                         .message =
                             "not simplified: `{subject}` would round `{cause}` if that has over "
                             "1000 digits, and fail if it is infinite"};

/// Decimal arithmetic has rounded its result already, and none of these can give an infinity.
bool gives_ordinary_decimal(const Op& op) {
  using enum Function;
  return (op.is(Opcode::Call) || op.is(Opcode::Fold)) &&
         is_one_of<Add, Mul, Div, Mod, Pow, Sum>(op.function);
}

class Identities {
 public:
  Identities(OutcomeAnalysis& outcomes, Remarks& remarks)
      : outcomes_(outcomes), remarks_(remarks) {}

  void run(Block& body) {
    for_each_op(body, [&](Op& op) {
      renaming_.apply_to_operands(op);
      if (op.is(Opcode::Call)) simplify_call(op);
      if (op.is(Opcode::Select)) simplify_select(op);
      outcomes_.add(op);
      // The pass does not look through conversions.
      if (op.is(Opcode::Call) && op.function == Function::Convert) outcomes_.forget(op.result);
      if (op.result) definers_[op.result] = &op;
      if (op.index) definers_[op.index] = &op;
    });
    renaming_.erase_replaced(body);
  }

 private:
  /// The pass drops only a constant, an input or a position, and never a calculation.
  bool can_be_dropped(Reg reg) {
    const Op& definer = *definers_[reg];
    const bool is_given = definer.is(Opcode::Const) || definer.is(Opcode::LoadInput) ||
                          definer.is(Opcode::LoadField) || definer.is(Opcode::Loop);
    return is_given && outcomes_[reg] == Outcomes();
  }

  static Value constant(const Op& op) { return convert(op.literal, op.type.kind(), op.focus); }

  /// Null for a register that is no constant.
  Value constant(Reg reg) {
    const Op& definer = *definers_[reg];
    return definer.is(Opcode::Const) ? constant(definer) : Value();
  }

  bool holds(Reg reg, std::int64_t number) {
    const Value value = constant(reg);
    return value.is_number() && equal(value, Value::integer(number));
  }

  bool holds_truth(Reg reg, bool truth) {
    const Value value = constant(reg);
    return value.is(ValueKind::Boolean) && value.as_boolean() == truth;
  }

  void simplify_call(Op& op) {
    const Reg left = op.operands.front();
    const Reg right = op.operands.back();
    switch (op.function) {
      case Function::Add:
        if (holds(right, 0)) return drop_zero(op, left, right);
        if (holds(left, 0)) return drop_zero(op, right, left);
        return;
      case Function::Sub:
        if (holds(right, 0)) return drop_zero(op, left, right);
        if (left == right) return become_zero(op, left);
        return;
      case Function::Mul:
        if (!op.type.is_number()) return;
        if (holds(right, 1)) return become(op, left);
        if (holds(left, 1)) return become(op, right);
        if (holds(right, 0)) return become_zero(op, left);
        if (holds(left, 0)) return become_zero(op, right);
        return;
      case Function::Div:
      case Function::Pow:
        if (holds(right, 1)) become(op, left);
        return;
      case Function::And: return simplify_logic(op, /*neutral=*/true);
      case Function::Or: return simplify_logic(op, /*neutral=*/false);
      case Function::Not:
        if (const Op& inner = *definers_[left];
            inner.is(Opcode::Call) && inner.function == Function::Not)
          become(op, inner.operands.front());
        return;
      default: return;
    }
  }

  void simplify_logic(Op& op, bool neutral) {
    const Reg left = op.operands.front();
    const Reg right = op.operands.back();
    if (holds_truth(left, neutral)) return become(op, right);
    // The second operand is then never needed, so it may even fail.
    if (holds_truth(left, !neutral)) return become_constant(op, Value::boolean(!neutral));
    if (holds_truth(right, neutral) || left == right) become(op, left);
  }

  void simplify_select(Op& op) {
    const Reg condition = op.operands[0];
    if (holds_truth(op.operands[1], true) && holds_truth(op.operands[2], false))
      return become(op, condition);
    if (op.operands[1] == op.operands[2]) decline(kMayFail, op, condition);
  }

  /// With floats, -0.0 + 0.0 is 0.0. Only adding -0.0 and subtracting 0.0 change nothing.
  void drop_zero(Op& op, Reg kept, Reg zero) {
    const Value value = constant(zero);
    const bool is_negative = value.is(ValueKind::Float) && std::signbit(value.as_float());
    if (op.type.is(TypeKind::Float) && is_negative != (op.function == Function::Add))
      return decline(kNegativeZero, op, kept);
    become(op, kept);
  }

  void become(const Op& op, Reg kept) {
    const Op& definer = *definers_[kept];
    if (outcomes_[kept].null) return decline(kMayBeNull, op, kept);
    // With another type, the op is also a conversion.
    if (!has_stated_type(definer, kept, op.type)) return;
    if (op.type.is(TypeKind::Decimal) && !gives_ordinary_decimal(definer))
      return decline(kRounds, op, kept);
    if (!remarks_.apply(kIdentity, op, &definer)) return;
    remarks_.set_cause_register(definer, kept);
    renaming_.add(op.result, kept);
  }

  void become_zero(Op& op, Reg ignored) {
    if (op.type.is(TypeKind::Float)) return decline(kNotANumber, op, ignored);
    if (!can_be_dropped(ignored)) return decline(kMayFail, op, ignored);
    if (op.type.is(TypeKind::Integer)) become_constant(op, Value::integer(0));
  }

  void become_constant(Op& op, Value value) {
    if (remarks_.apply(kAbsorbed, op, nullptr, literal_text(value)))
      make_constant(op, std::move(value));
  }

  void decline(const Reason& reason, const Op& op, Reg cause) {
    remarks_.decline(reason, op, definers_[cause]);
    remarks_.set_cause_register(*definers_[cause], cause);
  }

  OutcomeAnalysis& outcomes_;
  Remarks& remarks_;
  RegisterMap<const Op*> definers_;
  Renaming renaming_;
};

}  // namespace

void apply_identities(Block& body, OutcomeAnalysis& outcomes, Remarks& remarks) {
  Identities(outcomes, remarks).run(body);
}

}  // namespace kumiko::passes
