#pragma once

#include "core/base/listing.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::ast {

/// The stage `ast`.
Listing print(const Schema& schema, ListingForm form = ListingForm::Exact);

/// The stage `input_plan`: how each field is reached from its parent.
Listing print_input_plan(const Schema& schema);

/// A literal as it was written: a symbol keeps its colon.
std::string written_literal(const Value& literal, bool is_symbol);

}  // namespace kumiko::ast
