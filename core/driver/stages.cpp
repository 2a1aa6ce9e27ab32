#include "core/driver/stages.hpp"

#include <array>

#include "core/passes/passes.hpp"

namespace kumiko::driver {
namespace {

constexpr Stage after_pass(std::string_view pass, std::string_view name, std::string_view title) {
  return {name, title, passes::find_pass(pass)->summary, StageKind::Lir, pass};
}

constexpr Stage not_in_kumi(Stage stage) {
  stage.is_in_golden_files = false;
  return stage;
}

// The names are those of Kumi's dumps, whose numbers do not follow the order in which they are
// made. Those in between that Kumi does not dump are named after the one before them.
constexpr auto kStages = std::to_array<Stage>({
    {"ast", "AST", "The schema as it was written", StageKind::Ast},
    {"input_plan", "Input plan", "How each field of the input is reached", StageKind::InputPlan},
    {"nast", "NAST", "Declarations in order, with cascades and means written out", StageKind::Nast},
    {"snast", "SNAST", "Every node stamped with its axes and its type", StageKind::Snast},
    {"lir_00_unoptimized", "Lower", "A loop for each axis, and an instruction for each node"},
    after_pass("hoist-scalars", "lir_01_hoist_scalar_references", "Hoist"),
    after_pass("inline", "lir_02_inlined", "Inline"),
    not_in_kumi(after_pass("cse", "lir_02_1_cse", "CSE")),
    not_in_kumi(after_pass("schedule", "lir_02_2_scheduled", "Schedule")),
    after_pass("fuse", "lir_04_1_loop_fusion", "Fuse"),
    after_pass("cse", "lir_03_cse", "CSE again"),
    not_in_kumi(after_pass("dce", "lir_03_1_dce", "DCE")),
    after_pass("licm", "lir_04_loop_invcm", "LICM"),
    after_pass("const-prop", "lir_06_const_prop", "Const-prop"),
    not_in_kumi(after_pass("simplify", "lir_07_simplified", "Simplify")),
    not_in_kumi(after_pass("fuse-siblings", "lir_08_siblings_fused", "Siblings")),
    not_in_kumi(after_pass("parallelize", "lir_09_parallelized", "Final")),
});

constexpr bool runs_before(std::string_view earlier, std::string_view later) {
  for (const Stage& stage : kStages)
    if (stage.pass == earlier || stage.pass == later) return stage.pass == earlier;
  return false;
}

// Any order is right, but these make it worth while.
static_assert(runs_before("hoist-scalars", "inline"), "a copy goes where its load stands");
static_assert(runs_before("cse", "fuse"), "fusion compares arrays by register");
static_assert(runs_before("schedule", "fuse"), "fusion merges only neighbours");
static_assert(runs_before("dce", "licm"), "there is no use in hoisting dead code");
static_assert(runs_before("simplify", "fuse-siblings"), "a repeated loop should go, not be fused");

}  // namespace

std::span<const Stage> stages() { return kStages; }

std::optional<std::size_t> find_stage(std::string_view name) {
  if (name == "final") return kStages.size() - 1;
  for (std::size_t i = 0; i < kStages.size(); ++i)
    if (kStages[i].name == name) return i;
  return std::nullopt;
}

}  // namespace kumiko::driver
