#pragma once

#include <string>
#include <vector>

#include "core/mlir/workbench.hpp"

namespace kumiko::mlir {

/// An argument of a function, or one of its ops.
struct DataflowNode {
  std::string name;       ///< Its results, or else the op's name.
  std::string operation;  ///< Empty for an argument, and for an op without results.
  Span span;
  bool is_argument = false;
  bool has_results = false;
  std::vector<std::size_t> uses;  ///< The nodes that define its operands, which come before it.
};

/// The def-use graph of a function of a stage, without its constants. The arguments of a region
/// count as defined by the op that holds it.
std::vector<DataflowNode> dataflow(const Workbench& workbench, Step step,
                                   std::string_view function);

}  // namespace kumiko::mlir
