#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "ui/model/workspace/time_slice.hpp"

namespace kumiko::ui {

/// The player says when a simulation takes its next step.
class Player {
 public:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool is_playing() const { return is_playing_; }
  void play() {
    is_playing_ = true;
    due_ = Clock::now();
  }
  void pause() { is_playing_ = wants_step_ = false; }
  void step_once() {
    is_playing_ = false;
    wants_step_ = true;
  }

  /// Nothing if no step is wanted.
  [[nodiscard]] std::optional<Milliseconds> time_until_step() const {
    if (wants_step_) return Milliseconds(0);
    if (!is_playing_) return std::nullopt;
    return std::max(Milliseconds(0), Milliseconds(due_ - Clock::now()));
  }

  /// A late step is made up for, but a long delay causes no burst of them.
  void count_step(int steps_per_second) {
    wants_step_ = false;
    const Clock::duration second = std::chrono::seconds(1);
    const auto interval = steps_per_second > 0 ? second / steps_per_second : Clock::duration(0);
    due_ = std::max(due_ + interval, Clock::now());
  }

 private:
  bool is_playing_ = false;
  bool wants_step_ = false;
  Clock::time_point due_;
};

}  // namespace kumiko::ui
