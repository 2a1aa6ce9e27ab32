#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/mlir/workbench.hpp"

namespace kumiko::mlir {

class ValueNames;

struct NamedValue {
  std::string name;  ///< As the stage's listing has it.
  std::string text;
  bool is_operand = false;  ///< The next op uses it.
};

/// A loop or linalg op that is running.
struct LoopPosition {
  std::uint32_t op = 0;
  std::string_view name;
  std::int64_t iteration = 0;  ///< From 0.
  std::int64_t iterations = 0;
};

/// A result of an op, at one position of the loops around it.
struct Reading {
  std::vector<LoopPosition> position;
  NamedValue value;
};

/// A debugger runs a function of a stage as far as it is told to, forwards or back.
class Debugger {
 public:
  Debugger(std::shared_ptr<const Workbench> workbench, Step step, SourceFile arguments,
           std::string function);
  ~Debugger();
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  // Each of these says where to stop, and `advance` goes there.

  /// To the state after that many ops. Going back is running again from the start.
  void go_to(std::uint64_t executed);
  void finish_iteration() { leave(/*whole_loop=*/false); }
  void finish_loop() { leave(/*whole_loop=*/true); }
  /// To the next time that an op from this source is about to run.
  void run_to(const Span& source);
  /// From the start, until the ops from this source have given more than `most` results.
  void watch(const Span& source, std::size_t most);

  /// True once it has stopped.
  bool advance(Budget budget);

  Step step() const { return step_; }
  std::uint64_t executed() const { return executed_; }
  /// The id of the op that comes next, unless the run has ended.
  std::optional<std::uint32_t> next() const;
  std::vector<LoopPosition> position() const;
  /// The last `most` values in scope, the newest first.
  std::vector<NamedValue> values_in_scope(std::size_t most) const;
  const std::vector<Reading>& readings() const { return readings_; }
  const driver::Results& results() const { return run_->results(); }

 private:
  void restart();
  void leave(bool whole_loop);
  NamedValue named(std::uint32_t value) const;

  std::shared_ptr<const Workbench> workbench_;
  Step step_;
  SourceFile arguments_;
  std::string function_;
  std::unique_ptr<ValueNames> names_;
  std::unique_ptr<Run> run_;
  std::uint64_t executed_ = 0;
  std::function<bool(const Interpreter&)> has_arrived_;
  std::vector<Reading> readings_;
};

}  // namespace kumiko::mlir
