#include "core/lir/places.hpp"

namespace kumiko::lir {

void Places::add(const Op& op) {
  if (op.is(Opcode::LoadInput)) places_[op.result] = {op.keys.front(), {}};
  if (!op.is(Opcode::LoadField) && !op.is(Opcode::Loop) && !op.is(Opcode::Gather)) return;
  const Place* container = find(op.operands.front());
  if (container == nullptr) return;
  places_[op.result] = op.is(Opcode::LoadField)
                           ? Place{container->path + "." + op.keys.front(), container->element}
                           : Place{container->path + "[]", op.result};
}

const Place* Places::find(Reg reg) const {
  const auto found = places_.find(reg);
  return found == places_.end() ? nullptr : &found->second;
}

}  // namespace kumiko::lir
