#include "core/inspect/code.hpp"

#include "core/lir/printer.hpp"
#include "core/lir/walk.hpp"

namespace kumiko::inspect {

Code::Code(lir::Module made) : module(std::move(made)), size(lir::count_ops(module)) {}

const Listing& Code::listing(ListingForm form) const {
  std::optional<Listing>& listing = listings_.at(static_cast<std::size_t>(form));
  return listing ? *listing : listing.emplace(lir::print(module, form));
}

const OpIndex& Code::index() const { return index_ ? *index_ : index_.emplace(module); }

}  // namespace kumiko::inspect
