#pragma once

#include "core/base/listing.hpp"
#include "core/sema/trees/nast.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::sema {

/// The stages `nast` and `snast`.
Listing print(const nast::Schema& schema, ListingForm form = ListingForm::Exact);
Listing print(const snast::Schema& schema, ListingForm form = ListingForm::Exact);

}  // namespace kumiko::sema
