#include "tests/core/sliced_run.hpp"

#include "core/driver/lir_program.hpp"
#include "core/driver/output_plan.hpp"
#include "core/engine/exec/evaluator.hpp"
#include "core/engine/io/table_reader.hpp"
#include "core/engine/io/writer.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

/// Gives false if the phase ended with an error.
template <class Phase>
bool run_in_slices(Phase& phase, std::int64_t slice, std::size_t& pauses) {
  for (Budget budget(slice); !phase.advance(budget); budget = Budget(slice)) ++pauses;
  return !phase.error();
}

}  // namespace

SlicedRun run_sliced(const driver::Compilation& compilation, const std::string& json,
                     const engine::SimdLoops& simd, std::int64_t slice, double most_positions) {
  SlicedRun run;
  const engine::Plan plan = driver::plan_outputs(compilation.schema(), {});
  engine::Table table;
  engine::TableReader reader(plan.schema.inputs, plan.boxed_fields, json, FileId{9}, table);
  if (!run_in_slices(reader, slice, run.pauses)) return run;
  engine::Store store(plan, table);
  for (std::size_t i = 0; i < plan.graph.domains.size(); ++i)
    run.positions += store.extents.size(engine::DomainId::at(i));
  if (run.positions > most_positions) return run;
  engine::Evaluator evaluator(store, simd);
  engine::Writer writer(store);
  if (!run_in_slices(evaluator, slice, run.pauses)) return run;
  for (const auto& [pipeline, kernels] : store.kernels) run.machine_loops += kernels.size();
  if (!run_in_slices(writer, slice, run.pauses)) return run;
  driver::Results results;
  for (std::string& text : writer.take_texts())
    results.outputs.push_back({plan.requests[results.outputs.size()].name, std::move(text)});
  run.outcome = results.json();
  return run;
}

std::string interpreted(const driver::Compilation& compilation, const std::string& json) {
  const auto program = driver::lir_program(compilation, *driver::find_stage("lir_00_unoptimized"));
  return values_or_failure(outcome(driver::interpret(program, {"input.json", json}).results));
}

std::string array_with(std::string_view odd, int before, int after, const std::string& usual) {
  return "{\"xs\": [" + repeat(usual + ",", before) + std::string(odd) +
         repeat("," + usual, after) + "]}";
}

}  // namespace kumiko::testing
