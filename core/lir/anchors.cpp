#include "core/lir/anchors.hpp"

namespace kumiko::lir {

Anchors::Anchors(const snast::Schema& schema) : schema_(schema) {
  for (const snast::Declaration& declaration : schema.declarations)
    of_declaration_.add(collect(declaration.body));
}

std::size_t Anchors::find(snast::NodeId expression, sema::AxisId axis) const {
  return collect(expression)[axis];
}

Anchors::ByAxis Anchors::collect(snast::NodeId expression) const {
  ByAxis first;
  for (std::vector<snast::NodeId> pending{expression}; !pending.empty();) {
    const snast::Node& node = schema_[pending.back()];
    pending.pop_back();
    pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
    if (node.kind == snast::NodeKind::Ref)
      first.insert(of_declaration_[node.declaration].begin(),
                   of_declaration_[node.declaration].end());
    const bool is_index = node.kind == snast::NodeKind::IndexRef;
    if (is_index || node.kind == snast::NodeKind::InputRef)
      for (const sema::AxisId axis : node.axes)
        first.try_emplace(axis, 2 * std::size_t{node.field.index} + (is_index ? 1 : 0));
  }
  return first;
}

}  // namespace kumiko::lir
