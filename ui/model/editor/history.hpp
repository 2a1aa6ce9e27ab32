#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include "ui/model/editor/selection.hpp"

// The history is an editor's record of changes, for undo and redo.

namespace kumiko::ui {

/// One change, with all that is needed to take it back.
struct Edit {
  /// A run of typing or of erasing becomes one edit; anything else stands alone.
  enum class Kind { Typing, Erasing, Other };

  std::size_t offset = 0;
  std::string removed;
  std::string inserted;
  Selection before;
  Selection after;
  Kind kind = Kind::Other;
};

/// The edits that can be undone and redone.
class History {
 public:
  static constexpr std::size_t kDefaultByteLimit = std::size_t{128} << 20U;

  /// The oldest edits are forgotten once all of them hold more than `byte_limit`.
  explicit History(std::size_t byte_limit = kDefaultByteLimit) : byte_limit_(byte_limit) {}

  void record(Edit edit);
  /// Makes the next edit a step of its own.
  void end_run() { run_is_open_ = false; }

  [[nodiscard]] const Edit* next_undo() const;
  [[nodiscard]] const Edit* next_redo() const;
  void step_back();
  void step_forward();

 private:
  std::deque<Edit> edits_;
  std::size_t applied_ = 0;
  std::size_t bytes_ = 0;
  std::size_t byte_limit_;
  bool run_is_open_ = false;
};

}  // namespace kumiko::ui
