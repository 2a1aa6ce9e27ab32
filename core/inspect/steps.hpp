#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kumiko::inspect {

/// Stands for a pass in a step whose LIR is written by hand.
inline constexpr std::string_view kHandEdit = "edit";

struct Step {
  std::string pass;
  std::string name;  ///< That of the stage which it makes. No two steps have the same.
  bool is_on = true;

  bool operator==(const Step&) const = default;
};

/// The passes that `kumiko dump final` runs.
const std::vector<Step>& standard_steps();

/// Which of `driver::stages()` is the first in LIR.
std::size_t lowering_stage();

}  // namespace kumiko::inspect
