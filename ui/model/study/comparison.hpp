#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "core/inspect/differential_run.hpp"
#include "ui/model/session.hpp"
#include "ui/model/study/page.hpp"
#include "ui/model/study/scene.hpp"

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
  /// Gives whether what was known has been dropped.
  bool update(const Session& session);
  [[nodiscard]] std::optional<Milliseconds> time_until_work() const;
  /// True when it has just finished.
  bool work(const Workspace& workspace);

  /// Null until it is done.
  [[nodiscard]] const inspect::DifferentialRun* trial() const {
    return is_done_ ? trial_.get() : nullptr;
  }
  /// Null unless the stage has been run.
  [[nodiscard]] const inspect::StageRun* run(std::size_t stage) const;
  /// Why there are no runs, or else on what they were made if not on the input as it is.
  [[nodiscard]] std::string caveat() const;
  [[nodiscard]] Verdict verdict(const Scene& scene) const;

 private:
  /// Null unless the input is valid for it.
  std::shared_ptr<const inspect::Pipeline> pipeline_;
  std::uint64_t input_count_ = 0;
  std::chrono::steady_clock::time_point due_;
  std::unique_ptr<inspect::DifferentialRun> trial_;
  bool is_done_ = false;
  std::string failure_;
};

}  // namespace kumiko::ui
