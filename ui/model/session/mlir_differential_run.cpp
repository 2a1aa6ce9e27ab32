#include "ui/model/session/mlir_differential_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kumiko::ui {
namespace {

/// Makes results of dense arrays. Those of one shape get the same axes, and so share a table.
class SnapshotMaker {
 public:
  void add(const std::string& name, const nlohmann::json& whole) {
    engine::Result result;
    const auto shape = std::make_shared<engine::Shape>();
    std::vector<const nlohmann::json*> level{&whole};
    std::vector<std::size_t> sizes;
    while (!level.empty() && level.front()->is_array()) {
      sizes.push_back(level.front()->size());
      result.axis_names.push_back(fmt::format("d{}", result.axes.size()));
      result.axes.push_back(sema::AxisId::at(axes_.try_emplace(sizes, axes_.size()).first->second));
      std::vector<const nlohmann::json*> inner;
      std::vector<std::uint32_t>& starts = shape->starts.emplace_back(1, 0);
      for (const nlohmann::json* array : level) {
        for (const nlohmann::json& item : *array) inner.push_back(&item);
        starts.push_back(static_cast<std::uint32_t>(inner.size()));
      }
      level = std::move(inner);
    }
    result.shape = shape;
    result.values = {.name = name, .kind = kind_of(level)};
    for (const nlohmann::json* item : level)
      result.values.cells.push_back(snapshot->heap.cell(value_of(*item), result.values.kind));
    snapshot->results.push_back(std::move(result));
  }

  std::shared_ptr<engine::Snapshot> snapshot = std::make_shared<engine::Snapshot>();

 private:
  static Value value_of(const nlohmann::json& item) {
    if (item.is_boolean()) return Value::boolean(item.get<bool>());
    if (item.is_number_float()) return Value::floating(item.get<double>());
    if (item.is_number_integer()) return Value::integer(item.get<std::int64_t>());
    return item.is_string() ? Value::string(item.get<std::string>()) : Value();
  }

  static engine::Kind kind_of(const std::vector<const nlohmann::json*>& items) {
    if (std::ranges::all_of(items, &nlohmann::json::is_number_float)) return engine::Kind::Float;
    if (std::ranges::all_of(items, &nlohmann::json::is_number_integer))
      return engine::Kind::Integer;
    if (std::ranges::all_of(items, &nlohmann::json::is_boolean)) return engine::Kind::Boolean;
    return engine::Kind::Boxed;
  }

  std::map<std::vector<std::size_t>, std::size_t> axes_;
};

}  // namespace

MlirDifferentialRun::MlirDifferentialRun(std::shared_ptr<const mlir::Workbench> bench,
                                         SourceFile arguments, std::string function)
    : bench_(std::move(bench)), arguments_(std::move(arguments)), function_(std::move(function)) {
  if (std::ranges::count(bench_->functions(), function_) == 0) function_.clear();
  for (const mlir::Step step : bench_->steps())
    if (bench_->stage(step).ok()) steps_left_.insert(steps_left_.begin(), step);
}

bool MlirDifferentialRun::advance(Budget budget) {
  if (steps_left_.empty()) return true;
  const mlir::Step step = steps_left_.back();
  if (!run_) run_ = std::make_unique<mlir::Run>(*bench_, step, arguments_, function_);
  if (!run_->advance(budget)) return false;
  if (step == mlir::Step::Input) {
    results_ = run_->results();
    printed_ = run_->printed();
  }
  runs_[step] = {run_->ops_executed(), difference()};
  run_.reset();
  steps_left_.pop_back();
  if (!results_.ok()) steps_left_.clear();
  return steps_left_.empty();
}

std::string MlirDifferentialRun::difference() const {
  const driver::Results& now = run_->results();
  if (!now.ok()) return results_.ok() ? "it fails: " + now.diagnostics.front().message : "";
  for (std::size_t at = 0; at < std::min(now.outputs.size(), results_.outputs.size()); ++at)
    if (now.outputs[at].json != results_.outputs[at].json)
      return fmt::format("`{}` is not the same", now.outputs[at].name);
  return run_->printed() == printed_ ? "" : "it prints something else";
}

std::shared_ptr<const engine::Snapshot> MlirDifferentialRun::snapshot() const {
  SnapshotMaker maker;
  for (const driver::Output& output : results_.outputs)
    maker.add(output.name, nlohmann::json::parse(output.json));
  nlohmann::json lines = nlohmann::json::array();
  std::istringstream printed(printed_);
  for (std::string line; std::getline(printed, line);) lines.push_back(line);
  if (!lines.empty()) maker.add("printed", lines);
  return maker.snapshot;
}

}  // namespace kumiko::ui
