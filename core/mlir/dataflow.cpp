#include "core/mlir/dataflow.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/mlir/text/value_names.hpp"

namespace kumiko::mlir {
namespace {

class GraphBuilder {
 public:
  explicit GraphBuilder(const Module& module) : module_(module), names_(module) {}

  std::vector<DataflowNode> build(const Op& function) {
    for (const ValueId argument : function.body().arguments) {
      definers_[argument] = nodes_.size();
      nodes_.push_back(
          {.name = names_[argument], .span = module_.values[argument].span, .is_argument = true});
    }
    add_ops(function.body());
    return std::move(nodes_);
  }

 private:
  void add_ops(const Region& region) {
    for (const Op& op : region.ops) {
      if (op.operands.empty() && op.regions.empty() &&
          (op.results.empty() || op.info->name.ends_with("constant")))
        continue;
      const std::size_t index = nodes_.size();
      nodes_.push_back(node_of(op));
      for (const ValueId result : op.results) definers_[result] = index;
      for (const Region& inner : op.regions) {
        for (const ValueId argument : inner.arguments) definers_[argument] = index;
        if (!op.is_short) add_ops(inner);
      }
    }
  }

  DataflowNode node_of(const Op& op) const {
    DataflowNode node{
        .name = std::string(op.info->name), .span = op.span, .has_results = !op.results.empty()};
    if (node.has_results) node.operation = std::exchange(node.name, names_.results(op));
    for (const Use& use : op.operands) {
      const auto definer = definers_.find(use.value);
      if (definer != definers_.end() && std::ranges::count(node.uses, definer->second) == 0)
        node.uses.push_back(definer->second);
    }
    return node;
  }

  const Module& module_;
  ValueNames names_;
  std::map<ValueId, std::size_t> definers_;
  std::vector<DataflowNode> nodes_;
};

}  // namespace

std::vector<DataflowNode> dataflow(const Workbench& workbench, Step step,
                                   std::string_view function) {
  const Op* found = workbench.function(step, function);
  if (found == nullptr) return {};
  return GraphBuilder(*workbench.stage(step).module).build(*found);
}

}  // namespace kumiko::mlir
