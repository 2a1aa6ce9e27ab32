#pragma once

#include <span>
#include <vector>

#include "core/engine/plan/graph.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::engine {

/// The values of any node, repeated along `axes`, which include the node's own.
struct Request {
  snast::NodeId node;
  sema::AxisList axes;
  std::string name;  ///< For messages, like the span.
  Span span;
};

Request request_for(const snast::Schema& schema, snast::DeclarationId declaration);

/// Adds the nodes that the requests need, and gives the one for each request.
std::vector<PlanNodeId> lower(const snast::Schema& schema, std::span<const Request> requests,
                              Graph& graph);

}  // namespace kumiko::engine
