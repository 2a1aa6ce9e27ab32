#pragma once

#include <map>

#include "core/sema/trees/snast.hpp"

namespace kumiko::lir {

/// The anchor of an expression for an axis is the first input path in it, names followed, that runs
/// over that axis. Kumi loads a loop's array once for each anchor, and the dumps follow it.
class Anchors {
 public:
  explicit Anchors(const snast::Schema& schema);

  /// A number that is the same for the same path, and 0 if there is none.
  std::size_t find(snast::NodeId expression, sema::AxisId axis) const;

 private:
  using ByAxis = std::map<sema::AxisId, std::size_t>;
  ByAxis collect(snast::NodeId expression) const;

  const snast::Schema& schema_;
  IdVector<snast::DeclarationId, ByAxis> of_declaration_;
};

}  // namespace kumiko::lir
