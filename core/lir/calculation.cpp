#include "core/lir/calculation.hpp"

#include <bit>

#include "core/kernels/value_text.hpp"

namespace kumiko::lir {
namespace {

/// By bits, since 0.0 and -0.0 are equal but not the same.
std::uint64_t bits_of(const Value& literal) {
  switch (literal.kind()) {
    case ValueKind::Integer: return static_cast<std::uint64_t>(literal.as_integer());
    case ValueKind::Float: return std::bit_cast<std::uint64_t>(literal.as_float());
    default: return std::hash<std::string>()(literal_text(literal));
  }
}

bool is_same_literal(const Value& a, const Value& b) {
  if (a.kind() != b.kind()) return false;
  if (a.is(ValueKind::Integer) || a.is(ValueKind::Float)) return bits_of(a) == bits_of(b);
  return literal_text(a) == literal_text(b);
}

}  // namespace

std::size_t SameCalculation::operator()(const Op* op) const {
  auto hash = static_cast<std::uint64_t>(op->opcode);
  const auto mix = [&](std::uint64_t part) {
    hash = std::rotl((hash ^ part) * 0x9E3779B97F4A7C15U, 29);
  };
  if (has_function(op->opcode)) mix(static_cast<std::uint64_t>(op->function) << 8U);
  if (op->is(Opcode::LoadDecl)) mix(op->callee.index);
  if (op->is(Opcode::Const)) mix(bits_of(op->literal));
  for (const std::string& key : op->keys) mix(std::hash<std::string>()(key));
  for (const Reg operand : op->operands) mix(operand.index);
  return static_cast<std::size_t>(hash);
}

bool SameCalculation::operator()(const Op* a, const Op* b) const {
  if (a->opcode != b->opcode || a->operands != b->operands || a->keys != b->keys) return false;
  if (has_function(a->opcode) && a->function != b->function) return false;
  if (a->is(Opcode::LoadDecl) && a->callee != b->callee) return false;
  if (a->is(Opcode::Const) && !is_same_literal(a->literal, b->literal)) return false;
  // An element is the same whether it is labelled with its type or as `any`.
  return a->is(Opcode::Gather) || a->type == b->type;
}

}  // namespace kumiko::lir
