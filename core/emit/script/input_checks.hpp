#pragma once

#include "core/base/listing.hpp"
#include "core/emit/script/program.hpp"

/// Generated code checks its whole input before it calculates, and from then on trusts it.
/// runtime_input.js and runtime_input.rb do the checking, led by a description of the fields.
namespace kumiko::emit::script {

/// What a field's value may turn out to be, once the input has been checked.
Doubts doubts_about_field(const Style& style, const sema::Inputs& inputs, sema::FieldId field);
/// Whether the checked input holds this field's floats as `Number` objects.
bool is_boxed(const Style& style, const sema::Inputs& inputs, sema::FieldId field);

/// For each array or hash that has one, the name of its quick test.
using QuickTests = IdVector<sema::FieldId, std::string>;

/// JavaScript only. Writes a function for each array and hash that needs no conversion, which says
/// whether a value is valid as it stands. Such a value is then neither walked again nor copied.
QuickTests write_quick_tests(Program& program, Listing& listing);

/// Writes the description of the input as a literal, between `before` and `after`.
void write_input_description(const Program& program, const QuickTests& quick_tests,
                             std::string_view before, std::string_view after, Listing& listing,
                             std::size_t depth);

}  // namespace kumiko::emit::script
