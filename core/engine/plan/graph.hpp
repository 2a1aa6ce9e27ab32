#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "core/engine/plan/plan_node.hpp"

namespace kumiko::engine {

/// The graph holds the nodes of a plan. Equal nodes are shared, and each comes after its operands.
class Graph {
 public:
  IterationDomains domains;
  IndexMaps index_maps;

  /// The reference stays valid as the graph grows.
  const PlanNode& operator[](PlanNodeId id) const { return nodes_[id.index]; }
  std::size_t size() const { return nodes_.size(); }

  /// Gives the nodes added from now on their origin.
  void set_origin(const Span& origin) { origin_ = origin; }

  PlanNodeId add(PlanNode node);
  /// The same value at every position of a domain. It may be null in any kind.
  PlanNodeId constant(const Value& value, Kind kind, DomainId domain = IterationDomains::kScalar);
  PlanNodeId call(Function function, Kind kind, std::vector<PlanNodeId> operands,
                  const Span& site = {});

  /// The value of a node that is the same constant everywhere.
  const Value* constant_of(PlanNodeId id) const;

  /// Tuples and recomputed grids multiply nodes. Once this is true they are boxed and stored.
  bool is_crowded() const { return size() > kRoomyNodes; }

 private:
  static constexpr std::size_t kRoomyNodes = 200'000;

  std::deque<PlanNode> nodes_;
  std::unordered_map<std::string, PlanNodeId> known_;
  Span origin_;
};

}  // namespace kumiko::engine
