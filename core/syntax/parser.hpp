#pragma once

#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::syntax {

/// Parses a schema. After a mistake it carries on at the next statement, so that one run reports
/// them all; a declaration that did not parse keeps its name and gets an Error body.
ast::Schema parse(std::string_view text, FileId file, Diagnostics& diagnostics);

}  // namespace kumiko::syntax
