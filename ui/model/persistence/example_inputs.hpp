#pragma once

#include <random>
#include <string>
#include <string_view>

#include "core/base/budget.hpp"

namespace kumiko::ui {

/// The input generator makes the input of an example that has no input.json because it is long.
class InputGenerator {  // NOLINT(bugprone-random-generator-seed): it must be repeatable.
 public:
  /// Appends the next part, and gives how much is then done: 1 at the end.
  double add_to(std::string& json, std::string_view example, Budget& budget);

 private:
  double add_staff(std::string& json, Budget& budget);

  /// The standard fixes this generator's numbers, so every platform makes the same input.
  std::minstd_rand random_;
  int people_ = 0;
};

}  // namespace kumiko::ui
