#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "core/inspect/differential_run.hpp"
#include "ui/model/inspector/page.hpp"
#include "ui/model/inspector/view_state.hpp"
#include "ui/model/session/session.hpp"

// The comparison is a differential run of every stage against the engine, which shows whether a
// pass has changed the results.

namespace kumiko::ui {

/// What the status line says of the stages.
struct Verdict {
  std::string text;
  Tone tone = Tone::Muted;
  std::optional<std::size_t> column;  ///< The one at fault.
};

/// "All 13 stages agree"
std::string agreement(std::size_t stages);

/// Runs every stage beside the engine, once typing has paused.
class Comparison {
 public:
  /// Returns whether what was known has been dropped.
  bool update(const Session& session);
  [[nodiscard]] std::optional<Milliseconds> time_until_work() const;
  /// True when it has just finished.
  bool work(const Workspace& workspace);

  /// Null until it is done.
  [[nodiscard]] const inspect::DifferentialRun* differential_run() const {
    return is_done_ ? differential_run_.get() : nullptr;
  }
  /// Null unless the stage has been run.
  [[nodiscard]] const inspect::StageRun* run(std::size_t stage) const;
  /// Why there are no runs, or else on what they were made if not on the input as it is.
  [[nodiscard]] std::string caveat() const;
  [[nodiscard]] Verdict verdict(const ViewState& view_state) const;

 private:
  /// Null unless the input is valid for it.
  std::shared_ptr<const inspect::Pipeline> pipeline_;
  std::uint64_t input_count_ = 0;
  std::chrono::steady_clock::time_point due_;
  std::unique_ptr<inspect::DifferentialRun> differential_run_;
  bool is_done_ = false;
  std::string failure_;
};

}  // namespace kumiko::ui
