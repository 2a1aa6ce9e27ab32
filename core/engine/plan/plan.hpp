#pragma once

#include <optional>
#include <vector>

#include "core/engine/plan/graph.hpp"
#include "core/engine/plan/lowering.hpp"

namespace kumiko::engine {

/// A step is one operation on one chunk. Other steps refer to its result by its place in the
/// pipeline.
struct Step {
  enum class Action : std::uint8_t {
    Load,     ///< Reads the column of `source` through `index_map`.
    Compute,  ///< Works `node` out from its operands.
    Reduce,   ///< Adds its operand to the column of `node`.
  };

  Action action = Action::Compute;
  PlanNodeId node;
  PlanNodeId source;
  IndexMapId index_map;
  std::vector<std::uint32_t> operands;  ///< Earlier steps.
  std::uint32_t buffer = 0;             ///< Where the result may be put; buffers are reused.
  bool is_stored = false;               ///< The result also goes to the column of `node`.
  /// The place of an operand that nothing else reads, and that this step computes in its own loop.
  std::optional<std::size_t> fused_operand;
  bool is_deferred = false;  ///< It is such an operand.

  bool fills_column() const { return is_stored || action == Action::Reduce; }
};

/// A pipeline is one pass over an iteration domain. It takes each chunk through all of its steps
/// before it starts the next, so intermediate results stay in the cache.
struct Pipeline {
  DomainId domain;
  std::vector<Step> steps;
  std::uint32_t buffers = 0;
  std::vector<PlanNodeId> expired;  ///< Columns that nothing reads after this pipeline.
};

/// A plan says how to compute some values of a schema, for any input. The schema must outlive it.
struct Plan {
  Plan(const snast::Schema& checked, std::vector<Request> wanted);

  const snast::Schema& schema;
  std::vector<Request> requests;
  Graph graph;
  std::vector<PlanNodeId> results;  ///< One for each request.
  std::vector<Pipeline> pipelines;
  std::vector<PlanNodeId> constants;
  std::vector<FieldId> boxed_fields;  ///< The input's arrays and hashes that are needed as values.
};

}  // namespace kumiko::engine
