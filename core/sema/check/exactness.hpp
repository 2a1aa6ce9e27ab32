#pragma once

#include "core/sema/trees/snast.hpp"

namespace kumiko::sema {

/// Rewrites each float expression that meets a decimal, so that it is worked out in decimals. Then
/// `price * (1 - 0.07)` uses 0.93, and not the float 0.9299999999999999. A float declaration keeps
/// its own value, and gets a decimal copy named `NAME@exact`. Says whether anything was rewritten.
bool apply_exactness(snast::Schema& schema);

}  // namespace kumiko::sema
