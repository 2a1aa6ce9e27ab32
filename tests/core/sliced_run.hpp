#pragma once

#include <string>

#include "core/driver/compilation.hpp"
#include "core/engine/codegen/back_ends.hpp"

namespace kumiko::testing {

struct SlicedRun {
  std::string outcome = "a failure";
  std::size_t pauses = 0;
  double positions = 0;  ///< Over all pipelines.
  std::size_t machine_loops = 0;
};

/// Runs the columnar evaluator with some loops, pausing after each `slice` of work.
SlicedRun run_sliced(const driver::Compilation& compilation, const std::string& json,
                     const engine::SimdLoops& simd, std::int64_t slice,
                     double most_positions = 1e9);

/// What the outcome should be.
std::string interpreted(const driver::Compilation& compilation, const std::string& json);

/// {"xs": [before..., odd, after...]}, where the others are all `usual`.
std::string array_with(std::string_view odd, int before, int after, const std::string& usual);

}  // namespace kumiko::testing
