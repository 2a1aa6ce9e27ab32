#pragma once

#include "core/base/listing.hpp"
#include "core/lir/module.hpp"

namespace kumiko::lir {

/// The text of a module, which `parse` reads back. Each line's subject is its op's id. The module
/// need not be valid.
/// The reading form has the same ops in about half the width, but cannot be parsed.
Listing print(const Module& module, ListingForm form = ListingForm::Exact);

}  // namespace kumiko::lir
