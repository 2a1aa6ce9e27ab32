#include "core/sema/constants.hpp"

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
