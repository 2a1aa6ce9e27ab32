#pragma once

#include <array>
#include <optional>

#include "core/base/listing.hpp"
#include "core/inspect/op_index.hpp"

namespace kumiko::inspect {

/// The code of a stage is its module, with listings and an index that are made on demand. A pass
/// that changes nothing shares the code of the stage before it.
class Code {
 public:
  explicit Code(lir::Module made);

  const Listing& listing(ListingForm form = ListingForm::Exact) const;
  const OpIndex& index() const;

  const lir::Module module;
  const std::size_t size;

 private:
  mutable std::array<std::optional<Listing>, 2> listings_;
  mutable std::optional<OpIndex> index_;
};

}  // namespace kumiko::inspect
