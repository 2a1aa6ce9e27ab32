#include "core/sema/check/constants.hpp"

#include "core/kernels/apply.hpp"
#include "core/kernels/function_groups.hpp"

namespace kumiko::sema {
namespace {

bool is_operator(Function function) {
  using enum Function;
  return is_one_of<Add, Sub, Mul, Div, Mod, Pow, And, Or, At>(function) || is_ordering(function) ||
         is_equality(function);
}

}  // namespace

void Constants::add(nast::NodeId id, TypeKind type) {
  const nast::Node& node = schema_[id];
  Known& known = known_[id];
  known = {.type = type, .value = evaluate(node, type, &Known::value)};
  if (!known.value) return;
  const bool has_float_exponent = node.kind == nast::NodeKind::Call &&
                                  node.function == Function::Pow &&
                                  known_[node.children.back()].type == TypeKind::Float;
  const bool is_kept = has_float_exponent || (type != TypeKind::Float && type != TypeKind::Tuple);
  const TypeKind exact_type = type == TypeKind::Float ? TypeKind::Decimal : type;
  known.exact = is_kept ? known.value : evaluate(node, exact_type, &Known::exact);
}

std::optional<Value> Constants::evaluate(const nast::Node& node, TypeKind type,
                                         std::optional<Value> Known::*version) const {
  if (node.kind == nast::NodeKind::Const) return node.literal;
  if (node.kind == nast::NodeKind::Ref) return known_[schema_[node.declaration].body].*version;

  // A repeated string could be huge, and no check is worth making it for.
  const bool repeats = node.function == Function::Mul && type == TypeKind::String;
  const bool is_call = node.kind == nast::NodeKind::Call && is_operator(node.function) && !repeats;
  if (!is_call && node.kind != nast::NodeKind::Tuple) return std::nullopt;
  std::vector<Value> operands;
  for (const nast::NodeId child : node.children) {
    const std::optional<Value>& operand = known_[child].*version;
    if (!operand) return std::nullopt;
    operands.push_back(*operand);
  }
  Value value = is_call ? apply(node.function, type, operands, node.focus)
                        : make_tuple(std::move(operands), node.focus);
  return value.is(ValueKind::Fault) ? std::nullopt : std::optional(std::move(value));
}

}  // namespace kumiko::sema
