#include "core/sema/constants.hpp"

#include "core/kernels/apply.hpp"

namespace kumiko::sema {
namespace {

bool is_operator(Function function) {
  switch (function) {
    case Function::Add:
    case Function::Sub:
    case Function::Mul:
    case Function::Div:
    case Function::Mod:
    case Function::Pow:
    case Function::Lt:
    case Function::Lte:
    case Function::Gt:
    case Function::Gte:
    case Function::Eq:
    case Function::Neq:
    case Function::And:
    case Function::Or:
    case Function::At: return true;
    default: return false;
  }
}

}  // namespace

void Constants::add(nast::NodeId id, TypeKind type) {
  const nast::Node& node = schema_[id];
  if (node.kind == nast::NodeKind::Const) values_[id] = node.literal;
  if (node.kind == nast::NodeKind::Ref) values_[id] = values_[schema_[node.declaration].body];

  // A repeated string could be huge, and no check is worth making it for.
  const bool repeats = node.function == Function::Mul && type == TypeKind::String;
  const bool is_call = node.kind == nast::NodeKind::Call && is_operator(node.function) && !repeats;
  if (!is_call && node.kind != nast::NodeKind::Tuple) return;
  std::vector<Value> operands;
  for (const nast::NodeId child : node.children) {
    if (!values_[child]) return;
    operands.push_back(*values_[child]);
  }
  Value value = is_call ? apply(node.function, type, operands, node.focus)
                        : make_tuple(std::move(operands), node.focus);
  if (!value.is(ValueKind::Fault)) values_[id] = std::move(value);
}

}  // namespace kumiko::sema
