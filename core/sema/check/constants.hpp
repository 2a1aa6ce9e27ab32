#pragma once

#include <optional>

#include "core/sema/trees/nast.hpp"

namespace kumiko::sema {

/// The values of the expressions that the language calls constant: those made of literals,
/// operators and names of such. Offsets of shifts, negative powers and impossible traits need them.
class Constants {
 public:
  explicit Constants(const nast::Schema& schema) : schema_(schema), known_(schema.nodes.size()) {}

  /// Works out a node, whose children have been added, once its type is known.
  void add(nast::NodeId id, TypeKind type);
  const std::optional<Value>& operator[](nast::NodeId id) const { return known_[id].value; }
  /// The value that a constant has beside a decimal, where its floats are worked out in decimals.
  const std::optional<Value>& exact(nast::NodeId id) const { return known_[id].exact; }
  /// Nothing for a node that has not been added, because there is a mistake in it.
  std::optional<TypeKind> type(nast::NodeId id) const { return known_[id].type; }

 private:
  struct Known {
    std::optional<TypeKind> type;
    std::optional<Value> value;
    std::optional<Value> exact;
  };
  std::optional<Value> evaluate(const nast::Node& node, TypeKind type,
                                std::optional<Value> Known::*version) const;

  const nast::Schema& schema_;
  IdVector<nast::NodeId, Known> known_;
};

}  // namespace kumiko::sema
