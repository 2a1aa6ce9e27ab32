#include "core/sema/trees/snast.hpp"

namespace kumiko::snast {

DeclarationId Schema::find(std::string_view name) const {
  for (std::size_t i = 0; i < declarations.size(); ++i)
    if (declarations[DeclarationId::at(i)].name == name) return DeclarationId::at(i);
  return {};
}

NodeId Schema::resolve(NodeId id) const {
  while (nodes[id].kind == NodeKind::Ref) id = declarations[nodes[id].declaration].body;
  return id;
}

}  // namespace kumiko::snast
