#pragma once

#include <optional>

#include "core/sema/nast.hpp"

namespace kumiko::sema {

/// The values of the expressions that the language calls constant: those made of literals,
/// operators and names of such. Offsets of shifts, negative powers and impossible traits need them.
class Constants {
 public:
  explicit Constants(const nast::Schema& schema) : schema_(schema), values_(schema.nodes.size()) {}

  /// Works out a node, whose children have been added, once its type is known.
  void add(nast::NodeId id, TypeKind type);
  const std::optional<Value>& operator[](nast::NodeId id) const { return values_[id]; }

 private:
  const nast::Schema& schema_;
  IdVector<nast::NodeId, std::optional<Value>> values_;
};

}  // namespace kumiko::sema
