#pragma once

#include "core/base/diagnostic.hpp"
#include "core/sema/check/constants.hpp"
#include "core/sema/trees/nast.hpp"

namespace kumiko::sema {

/// Reports the comparisons with a constant that can never hold. A trait is unsatisfiable if two of
/// its parts of the form `subject == constant` disagree, or the subject's domain rules one out.
/// Anywhere else, the constant must be among those that the input's domain lists.
void check_equalities(const nast::Schema& schema, const Constants& constants,
                      Diagnostics& diagnostics);

}  // namespace kumiko::sema
