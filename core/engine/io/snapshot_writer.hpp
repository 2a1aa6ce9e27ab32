#pragma once

#include <string>
#include <vector>

#include "core/base/budget.hpp"
#include "core/engine/storage/snapshot.hpp"

namespace kumiko::engine {

/// Writes a snapshot without faults as the one object that `kumiko run` prints.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(std::shared_ptr<const Snapshot> snapshot)
      : snapshot_(std::move(snapshot)) {}

  /// True once the text is complete. Past `limits::kResultBytes` it throws a LimitError.
  bool advance(Budget& budget);
  double progress() const;
  std::string& text() { return text_; }

 private:
  /// The elements of an open array that are still to come.
  struct Rest {
    std::size_t next;
    std::size_t end;
  };

  void write_element(const Result& result, std::size_t index);

  std::shared_ptr<const Snapshot> snapshot_;
  std::string text_ = "{";
  std::size_t results_begun_ = 0;
  std::size_t positions_written_ = 0;
  std::vector<Rest> open_;
};

}  // namespace kumiko::engine
