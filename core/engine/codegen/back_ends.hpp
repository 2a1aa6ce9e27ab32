#pragma once

#include <vector>

#include "core/engine/loops/simd.hpp"

namespace kumiko::engine {

/// Every way in which this processor can run a pipeline, the quickest last: the prebuilt loops of
/// each instruction set, and then machine code. Here, machine code is made for any input.
std::vector<SimdLoops> supported_back_ends();
/// The quickest back end. It makes machine code only for inputs that are long enough to repay it.
const SimdLoops& best_back_end();

}  // namespace kumiko::engine
