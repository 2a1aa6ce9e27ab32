#include "core/sema/check/folding.hpp"

#include <algorithm>

#include "core/kernels/accumulator.hpp"
#include "core/kernels/apply.hpp"

namespace kumiko::sema {
namespace {

using snast::NodeKind;

/// A literal other than null, or a tuple of known values without `false`. The exceptions are
/// Kumi's; folding more would be right too, but would change the dumps.
std::optional<Value> known_value(const snast::Schema& schema, const snast::Node& node) {
  if (node.kind == NodeKind::Const && !node.literal.is(ValueKind::Null)) return node.literal;
  if (node.kind != NodeKind::Tuple) return std::nullopt;
  std::vector<Value> members;
  for (const snast::NodeId child : node.children) {
    const std::optional<Value> member = known_value(schema, schema[child]);
    if (!member || (member->is(ValueKind::Boolean) && !member->as_boolean())) return std::nullopt;
    members.push_back(*member);
  }
  return Value::list(std::move(members));
}

bool is_foldable(const snast::Node& node) {
  const auto is = [&](Function function) { return node.function == function; };
  if (node.kind == NodeKind::Fold) return is(Function::Any) || is(Function::All);
  if (node.kind == NodeKind::Call)
    return is(Function::At) || is(Function::Length) || is(Function::ArraySize);
  return node.kind == NodeKind::Select;
}

}  // namespace

bool is_constant_body(const snast::Schema& schema, snast::NodeId body) {
  const auto is_const = [&](snast::NodeId id) { return schema[id].kind == NodeKind::Const; };
  return is_const(body) || (schema[body].kind == NodeKind::Tuple &&
                            std::ranges::all_of(schema[body].children, is_const));
}

std::optional<Value> fold_constant(const snast::Schema& schema, const snast::Node& node) {
  if (!is_foldable(node) || !node.axes.empty()) return std::nullopt;
  std::vector<Value> arguments;
  for (const snast::NodeId child : node.children) {
    const std::optional<Value> argument = known_value(schema, schema[child]);
    if (!argument) return std::nullopt;
    arguments.push_back(*argument);
  }
  const TypeKind type = node.type.kind();
  Value result = node.kind == NodeKind::Fold
                     ? fold(node.function, type, arguments.front(), node.focus)
                     : apply(node.function, type, arguments, node.focus);
  // Folding must not change the type: `select(true, 1, "a")` stays of type any.
  if (type == TypeKind::Null || type_of_literal(result) != type) return std::nullopt;
  return result;
}

TypeKind type_of_literal(const Value& literal) {
  switch (literal.kind()) {
    case ValueKind::Integer: return TypeKind::Integer;
    case ValueKind::Float: return TypeKind::Float;
    case ValueKind::Decimal: return TypeKind::Decimal;
    case ValueKind::String: return TypeKind::String;
    case ValueKind::Boolean: return TypeKind::Boolean;
    default: return TypeKind::Null;
  }
}

}  // namespace kumiko::sema
