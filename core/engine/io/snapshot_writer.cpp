#include "core/engine/io/snapshot_writer.hpp"

#include "core/base/limits.hpp"
#include "core/base/quote.hpp"
#include "core/engine/storage/limit_error.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::engine {

bool SnapshotWriter::advance(Budget& budget) {
  constexpr std::int64_t kUnitsPerByte = 16;
  const std::vector<Result>& results = snapshot_->results;
  while (!open_.empty() || results_begun_ < results.size()) {
    if (budget.exhausted()) return false;
    const std::size_t before = text_.size();
    if (open_.empty()) {
      if (results_begun_ > 0) text_ += ',';
      append_json_string(text_, results[results_begun_].name());
      text_ += ':';
      write_element(results[results_begun_++], 0);
    } else if (open_.back().next == open_.back().end) {
      open_.pop_back();
      text_ += ']';
    } else {
      if (text_.back() != '[') text_ += ',';
      write_element(results[results_begun_ - 1], open_.back().next++);
    }
    if (text_.size() > limits::kResultBytes) throw LimitError("the results are too long to write");
    budget.spend(kUnitsPerByte * static_cast<std::int64_t>(text_.size() - before));
  }
  text_ += '}';
  return true;
}

void SnapshotWriter::write_element(const Result& result, std::size_t index) {
  if (open_.size() == result.shape->rank()) {
    append_json(text_, result.values.at(index));
    ++positions_written_;
    return;
  }
  const std::vector<std::uint32_t>& starts = result.shape->starts[open_.size()];
  open_.push_back({starts[index], starts[index + 1]});
  text_ += '[';
}

double SnapshotWriter::progress() const {
  double positions = 1;
  for (const Result& result : snapshot_->results)
    positions += static_cast<double>(result.shape->size());
  return static_cast<double>(positions_written_) / positions;
}

}  // namespace kumiko::engine
