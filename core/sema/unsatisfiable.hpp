#pragma once

#include "core/base/diagnostic.hpp"
#include "core/sema/constants.hpp"
#include "core/sema/nast.hpp"

namespace kumiko::sema {

/// Reports each trait that can never hold because of its parts of the form `subject == constant`:
/// two of them disagree, or the subject's domain rules the constant out.
void check_traits_satisfiable(const nast::Schema& schema, const Constants& constants,
                              Diagnostics& diagnostics);

}  // namespace kumiko::sema
