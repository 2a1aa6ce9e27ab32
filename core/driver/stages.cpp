#include "core/driver/stages.hpp"

#include <array>

namespace kumiko::driver {
namespace {

constexpr auto kStages = std::to_array<Stage>({
    {"ast", "AST", "The schema as it was written", StageKind::Ast},
    {"input_plan", "Input plan", "How each field of the input is reached", StageKind::InputPlan},
    {"nast", "NAST", "Declarations in order, with cascades and means written out", StageKind::Nast},
    {"snast", "SNAST", "Every node stamped with its axes and its type", StageKind::Snast},
});

}  // namespace

std::span<const Stage> stages() { return kStages; }

std::optional<std::size_t> find_stage(std::string_view name) {
  if (name == "final") return kStages.size() - 1;
  for (std::size_t i = 0; i < kStages.size(); ++i)
    if (kStages[i].name == name) return i;
  return std::nullopt;
}

}  // namespace kumiko::driver
