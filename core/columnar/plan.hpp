#pragma once

#include <optional>
#include <vector>

#include "core/columnar/graph.hpp"
#include "core/columnar/lowering.hpp"

namespace kumiko::columnar {

/// One operation on one chunk. Its result is known by the step's place in its sweep.
struct Step {
  enum class Action : std::uint8_t {
    Load,     ///< Reads the column of `source` through `view`.
    Compute,  ///< Works `term` out from its operands.
    Reduce,   ///< Adds its operand to the column of `term`.
  };

  Action action = Action::Compute;
  TermId term;
  TermId source;
  ViewId view;
  std::vector<std::uint32_t> operands;  ///< Earlier steps.
  std::uint32_t buffer = 0;  ///< Where the result may be put; steps take turns with a buffer.
  bool is_stored = false;    ///< The result also goes to the column of `term`.
  /// The place of an operand that nothing else reads, and that this step computes in its own loop.
  std::optional<std::size_t> fused_operand;
  bool is_deferred = false;  ///< It is such an operand.

  bool fills_column() const { return is_stored || action == Action::Reduce; }
};

/// One pass over a space, a chunk at a time, that takes each chunk through all the steps.
struct Sweep {
  SpaceId space;
  std::vector<Step> steps;
  std::uint32_t buffers = 0;
  std::vector<TermId> expired;  ///< Columns that nothing reads after this sweep.
};

/// How to compute some values of a schema, for any input. The schema must outlive it.
struct Plan {
  Plan(const snast::Schema& checked, std::vector<Request> wanted);

  const snast::Schema& schema;
  std::vector<Request> requests;
  Graph graph;
  std::vector<TermId> results;  ///< One for each request.
  std::vector<Sweep> sweeps;
  std::vector<TermId> constants;
  std::vector<FieldId> boxed_fields;  ///< The input's arrays and hashes that are needed as values.
};

}  // namespace kumiko::columnar
