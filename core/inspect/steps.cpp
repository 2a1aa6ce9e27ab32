#include "core/inspect/steps.hpp"

#include <algorithm>

#include "core/driver/stages.hpp"

namespace kumiko::inspect {

const std::vector<Step>& standard_steps() {
  static const std::vector<Step> all = [] {
    std::vector<Step> steps;
    for (const driver::Stage& stage : driver::stages())
      if (!stage.pass.empty()) steps.push_back({std::string(stage.pass), std::string(stage.name)});
    return steps;
  }();
  return all;
}

std::size_t lowering_stage() {
  const auto all = driver::stages();
  return static_cast<std::size_t>(
      std::ranges::find(all, driver::StageKind::Lir, &driver::Stage::kind) - all.begin());
}

}  // namespace kumiko::inspect
