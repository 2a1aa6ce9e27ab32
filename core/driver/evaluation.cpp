#include "core/driver/evaluation.hpp"

#include <new>
#include <optional>

#include "core/driver/output_plan.hpp"
#include "core/engine/exec/evaluator.hpp"
#include "core/engine/io/table_reader.hpp"
#include "core/engine/io/writer.hpp"

namespace kumiko::driver {
namespace {

/// Reading, evaluating and writing, each started when the one before is done.
class Phases {
 public:
  Phases(const snast::Schema& schema, const std::vector<std::string>& only, Results& results)
      : results_(results),
        plan_(plan_outputs(schema, only)),
        reader_(schema.inputs, plan_.boxed_fields, results.sources[results.input_file].text,
                results.input_file, table_),
        store_(plan_, table_),
        writer_(store_) {}

  bool advance(Budget& budget) {
    if (!evaluator_) {
      if (!reader_.advance(budget)) return false;
      if (has_failed(reader_.error())) return true;
      evaluator_.emplace(store_);
    }
    if (!evaluator_->advance(budget)) return false;
    if (has_failed(evaluator_->error())) return true;
    if (!writer_.advance(budget)) return false;
    if (has_failed(writer_.error())) return true;
    for (std::string& json : writer_.take_texts())
      results_.outputs.push_back({plan_.requests[results_.outputs.size()].name, std::move(json)});
    return true;
  }

 private:
  bool has_failed(const std::optional<Diagnostic>& error) {
    if (error) results_.diagnostics.push_back(*error);
    return error.has_value();
  }

  Results& results_;
  engine::Plan plan_;
  engine::Table table_;
  engine::TableReader reader_;
  engine::Store store_;
  std::optional<engine::Evaluator> evaluator_;
  engine::Writer writer_;
};

}  // namespace

struct Evaluation::State {
  std::shared_ptr<const Compilation> compilation;
  Results results;
  std::optional<Phases> phases;  ///< Dropped at the end, with all its columns.
};

Evaluation::Evaluation(std::shared_ptr<const Compilation> compilation, SourceFile input,
                       const std::vector<std::string>& only)
    : state_(std::make_unique<State>()) {
  state_->compilation = std::move(compilation);
  Results& results = state_->results;
  results.sources = state_->compilation->sources();
  results.input_file = results.sources.add(std::move(input));
  state_->phases.emplace(state_->compilation->schema(), only, results);
}

Evaluation::~Evaluation() = default;

bool Evaluation::advance(Budget budget) {
  try {
    if (state_->phases && !state_->phases->advance(budget)) return false;
    state_->phases.reset();
  } catch (const std::bad_alloc&) {
    state_->phases.reset();
    Results& results = state_->results;
    results.outputs.clear();
    results.diagnostics.push_back(out_of_memory(results.input_file));
  }
  return true;
}

const Results& Evaluation::results() const { return state_->results; }

}  // namespace kumiko::driver
