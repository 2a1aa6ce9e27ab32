#pragma once

#include "core/base/listing.hpp"
#include "core/emit/script/program/program.hpp"

/// A quick test is a JavaScript function that says whether an array or hash of the input is valid
/// as it stands. If so, it is used without being copied. If not, the general reader converts it or
/// finds the error, so a quick test may say no too often, but never yes.
namespace kumiko::emit::script {

/// For each array or hash that has one, the name of its function.
using QuickTests = IdVector<sema::FieldId, std::string>;

QuickTests write_quick_tests(Program& program, Listing& listing);

}  // namespace kumiko::emit::script
