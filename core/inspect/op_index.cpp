#include "core/inspect/op_index.hpp"

#include "core/lir/walk.hpp"

namespace kumiko::inspect {

using namespace lir;

OpIndex::OpIndex(const Module& module) : entries_(module.op_ids_used) {
  for (const DeclarationId id : module.declarations.ids())
    for_each_op(module[id].body, [&](const Op& op) { entries_[op.id] = {&op, id}; });
}

const OpIndex::Entry* OpIndex::find(OpId id) const {
  return id.index < entries_.size() && entries_[id].op != nullptr ? &entries_[id] : nullptr;
}

RegisterUses find_register(const Module& module, DeclarationId declaration, std::string_view name) {
  RegisterUses found;
  const auto is_it = [&](Reg reg) {
    if (!reg || module[reg] != name) return false;
    found.reg = reg;
    return true;
  };
  for_each_op(module[declaration].body, [&](const Op& op) {
    if ((is_it(op.result) || is_it(op.index)) && found.definition == nullptr)
      found.definition = &op;
    for (const Reg operand : op.operands)
      if (is_it(operand) && (found.uses.empty() || found.uses.back() != &op))
        found.uses.push_back(&op);
  });
  return found;
}

Reg main_register(const Op& op) { return op.result ? op.result : op.operands.front(); }

std::string op_name(const Module& module, const Op& op) {
  return op.is(Opcode::Loop) ? "L" + std::to_string(op.label) : "%" + module[main_register(op)];
}

}  // namespace kumiko::inspect
