#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "core/base/budget.hpp"
#include "ui/model/workspace/time_slice.hpp"

namespace kumiko::ui {

/// A background task is work, apart from compiling, that may take many frames: an export, inferring
/// the input block, or generating an input.
struct BackgroundTask {
  std::string title;
  /// Does one step. Returns true once the task is done and has had its effect.
  std::function<bool(Budget&, double& progress)> advance;
  double progress = 0;
};

/// The task runner holds the one background task that is in progress.
class TaskRunner {
 public:
  void start(BackgroundTask task) {
    task_ = std::move(task);
    steps_ = 0;
  }
  void cancel() { task_.reset(); }
  [[nodiscard]] const std::optional<BackgroundTask>& current() const { return task_; }
  /// A browser lets a page copy only during the click, so a task's first steps cannot wait.
  [[nodiscard]] bool is_urgent() const { return task_ && steps_ < kUrgentSteps; }

  void step() {
    // The task is taken out first, since its effect may be an edit, and an edit cancels any task.
    std::optional<BackgroundTask> task = std::exchange(task_, std::nullopt);
    ++steps_;
    Budget budget(kWorkPerStep);
    if (task && !task->advance(budget, task->progress)) task_ = std::move(task);
  }

 private:
  static constexpr int kUrgentSteps = 10;

  std::optional<BackgroundTask> task_;
  int steps_ = 0;
};

}  // namespace kumiko::ui
