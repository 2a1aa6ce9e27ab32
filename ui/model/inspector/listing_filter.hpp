#pragma once

#include <string_view>

#include "core/base/listing.hpp"
#include "core/inspect/pipeline.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::ui {

// These functions cut a listing down to the lines of one declaration. A listing that has no such
// declaration stays whole.

/// For a tree.
Listing only_declaration(const Listing& listing, const snast::Schema& schema,
                         std::string_view name);
/// For LIR, or for code whose lines spell out its instructions.
Listing only_declaration(const Listing& listing, const inspect::Code& code, std::string_view name);

}  // namespace kumiko::ui
