#pragma once

#include "core/emit/script/quick_tests.hpp"

namespace kumiko::emit::script {

/// Writes the fields that the schema reads as a literal, between `before` and `after`. It leads the
/// checking in runtime_input.js and runtime_input.rb.
void write_input_description(const Program& program, const QuickTests& quick_tests,
                             std::string_view before, std::string_view after, Listing& listing,
                             std::size_t depth);

}  // namespace kumiko::emit::script
