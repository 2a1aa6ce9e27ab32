#include "tests/fuzz/trial.hpp"

#include "core/lir/printer.hpp"
#include "core/passes/runner.hpp"
#include "tests/core/schema_generator.hpp"

namespace kumiko::testing {
namespace {

/// Runs the printed text, without its schema.
std::string outcome_of_text(const driver::LirProgram& program, const std::string& json) {
  const driver::LirProgram parsed =
      driver::read_lir({"stage.lir", lir::print(program.module).text()});
  if (!parsed.diagnostics.empty()) return errors(parsed.diagnostics, parsed.sources);
  return outcome(driver::interpret(parsed, {"input.json", json}, program.outputs).results);
}

bool disagree(const Case& tried, const PassOrder& order) {
  return agreed_outcome(tried, order).starts_with("DISAGREEMENT");
}

}  // namespace

Trial::Trial(std::uint32_t seed) {
  SchemaGenerator generator(seed);
  generated.schema = generator.make_schema();
  generated.json = generator.make_input();
  // The other passes find most to do once the declarations are in one another.
  if (generator.below(2) == 0) order.push_back({passes::find_pass("inline")});
  for (std::size_t i = generator.below(12); i > 0; --i) {
    order.push_back({&passes::kPasses[generator.below(passes::kPasses.size())]});
    if (generator.below(4) == 0) order.back().most_rewrites = 1 + generator.below(8);
  }
}

const Modules& trial_modules() {
  static const Modules modules = SchemaGenerator::modules();
  return modules;
}

driver::LirProgram after_passes(const driver::Compilation& compilation, const PassOrder& order) {
  driver::LirProgram program =
      driver::lir_program(compilation, *driver::find_stage("lir_00_unoptimized"));
  for (const auto& [pass, most_rewrites] : order) {
    if (!passes::try_pass(*pass, program.module, most_rewrites).violations.empty())
      passes::expect_valid(program.module, pass->name);
  }
  return program;
}

bool has_run(const std::string& outcome) {
  return outcome.starts_with('{') || outcome.starts_with("error: in `");
}

std::string agreed_outcome(const Case& tried, const PassOrder& order) {
  try {
    std::string expected = run(tried.schema, tried.json, trial_modules());
    // Without outputs to choose, LIR text would give every declaration.
    if (!has_run(expected) || expected == "{}") return expected;
    const std::string found =
        outcome_of_text(after_passes(*compile(tried.schema, trial_modules()), order), tried.json);
    if (values_or_failure(found) == values_or_failure(expected)) return expected;
    return "DISAGREEMENT after random passes: " + found + " against " + expected;
  } catch (const std::exception& fault) {
    return std::string("DISAGREEMENT, an internal fault: ") + fault.what();
  }
}

Trial shrunken(Trial trial) {
  trial.generated =
      shrink(trial.generated, [&](const Case& smaller) { return disagree(smaller, trial.order); });
  for (auto i = std::ssize(trial.order); i-- > 0;) {
    PassOrder shorter = trial.order;
    shorter.erase(shorter.begin() + i);
    if (disagree(trial.generated, shorter)) trial.order = std::move(shorter);
  }
  return trial;
}

std::string describe(const Trial& trial) {
  std::string text = trial.generated.schema + trial.generated.json + "\npasses:";
  for (const auto& [pass, most_rewrites] : trial.order) {
    text += " " + std::string(pass->name);
    if (most_rewrites != SIZE_MAX) text += "(" + std::to_string(most_rewrites) + " rewrites)";
  }
  return text;
}

}  // namespace kumiko::testing
