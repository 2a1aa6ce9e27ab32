#pragma once

#include <string>
#include <vector>

#include "core/syntax/ast.hpp"

namespace kumiko::ui {

/// A sample input is JSON that fits an input block and its domains. Values differ from each other,
/// and numbers are not zero unless a domain wants it, so that mistakes in a formula show. For the
/// same reason a field that may be absent is left out every third time.
std::string sample_input(const std::vector<ast::Field>& inputs);

}  // namespace kumiko::ui
