// Constant propagation: a call on constants becomes a constant, and a select on a constant becomes
// its branch. The compiler calculates with the same kernels as the interpreter, so the answers
// cannot differ.

#include "core/base/quote.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/value_text.hpp"
#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

/// A longer string is smaller as the calculation that makes it.
constexpr std::size_t kLongestString = 1000;

bool is_too_long(const Op& call, std::span<const Value> arguments) {
  std::size_t size = 0;
  for (const Value& argument : arguments)
    if (argument.is(ValueKind::String)) size += argument.as_string().size();
  if (call.function != Function::Mul || !arguments.back().is(ValueKind::Integer))
    return call.type.is(TypeKind::String) && size > kLongestString;
  return size > 0 &&
         arguments.back().as_integer() > static_cast<std::int64_t>(kLongestString / size);
}

class Propagation {
 public:
  explicit Propagation(Remarks& remarks) : remarks_(remarks) {}

  void visit(Op& op) {
    renaming_.apply_to_operands(op);
    if (op.is(Opcode::Select)) choose_branch(op);
    if (op.is(Opcode::Call)) fold_call(op);
    if (op.is(Opcode::Const)) {
      Value value = convert(op.literal, op.type.kind(), op.focus);
      if (!value.is(ValueKind::Fault)) constants_[op.result] = std::move(value);
    }
    if (op.result && !op.is(Opcode::Loop)) types_[op.result] = op.type;
    if (op.index) types_[op.index] = TypeKind::Integer;
  }

 private:
  void choose_branch(Op& select) {
    const auto condition = constants_.find(select.operands.front());
    if (condition == constants_.end()) return;
    remarks_.add(Reason::BranchKnown, select);
    const Reg branch = select.operands[condition->second.is_true() ? 1 : 2];
    if (const auto type = types_.find(branch);
        type != types_.end() && type->second == select.type) {
      renaming_.add(select.result, branch);
      return;
    }
    // The select also gave its branch the common type, and that part of its work remains.
    select.opcode = Opcode::Call;
    select.function = Function::Convert;
    select.operands = {branch};
  }

  void fold_call(Op& call) {
    std::vector<Value> arguments;
    for (const Reg operand : call.operands) {
      const auto constant = constants_.find(operand);
      if (constant == constants_.end()) return;
      arguments.push_back(constant->second);
    }
    if (is_too_long(call, arguments)) return;
    Value result = apply(call.function, call.type.kind(), arguments, call.focus);
    if (result.is(ValueKind::Fault)) {
      remarks_.add(Reason::WouldFail, call, nullptr, result.as_fault().reason);
      return;
    }
    // Only the type says that digits are a decimal, so one of type any cannot be written down.
    if (result.is(ValueKind::Decimal) && !call.type.is(TypeKind::Decimal)) return;
    remarks_.add(Reason::Folded, call, nullptr, shortened(literal_text(result)));
    call.opcode = Opcode::Const;
    call.literal = std::move(result);
    call.operands.clear();
  }

  Remarks& remarks_;
  RegisterMap<Value> constants_;
  RegisterMap<Type> types_;
  Renaming renaming_;
};

}  // namespace

void propagate_constants(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) {
    Propagation propagation(remarks);
    for_each_op(declaration.body, [&](Op& op) { propagation.visit(op); });
  }
  remove_dead_code(module, remarks);
}

}  // namespace kumiko::passes
