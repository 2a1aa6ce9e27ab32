#pragma once

#include <optional>

#include "core/base/budget.hpp"
#include "core/engine/exec/store.hpp"
#include "core/engine/storage/snapshot.hpp"

namespace kumiko::engine {

/// Shapes depend on the input's arrays alone, so the snapshots of one table can share them.
using Shapes = std::map<DomainId, std::shared_ptr<Shape>>;

/// Copies the results out of a store that has been evaluated.
class SnapshotTaker {
 public:
  SnapshotTaker(Store& store, Shapes& shapes);

  /// True once the snapshot is complete.
  bool advance(Budget& budget);
  std::shared_ptr<const Snapshot> snapshot() const { return snapshot_; }

 private:
  struct Copy {
    Part* part;
    const Part* record;    ///< The part that it is a member of, if any.
    const Column* column;  ///< For a record, its presence, unless it is always there.
    std::size_t size;
  };

  void plan_copy(Part& part, const Part* record, PlanNodeId id, std::size_t size);
  bool measure(DomainId domain, Budget& budget);
  void copy_cells(const Copy& copy, std::size_t end);
  void copy_tags(const Copy& copy, std::size_t end);

  Store& store_;
  Shapes& shapes_;
  std::shared_ptr<Snapshot> snapshot_ = std::make_shared<Snapshot>();
  std::vector<DomainId> unmeasured_;
  std::optional<Odometer> odometer_;
  std::size_t open_levels_ = 0;
  std::vector<Copy> copies_;  ///< A record comes before its members.
  std::size_t next_copy_ = 0;
  std::size_t copied_ = 0;
};

}  // namespace kumiko::engine
