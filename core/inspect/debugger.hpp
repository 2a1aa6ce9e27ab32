#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/inspect/pipeline.hpp"
#include "core/interp/interpreter.hpp"

namespace kumiko::inspect {

/// Runs valid LIR as far as it is told to, forwards or back.
class Debugger {
 public:
  Debugger(std::shared_ptr<const Code> code, Value input, std::vector<lir::DeclarationId> wanted);

  // Each of these says where to stop, and `advance` goes there.
  /// To the state after that many instructions. Going back is running again from the start.
  void go_to(std::uint64_t executed);
  /// To the next iteration of the innermost open loop, or out of it if this was the last.
  void finish_iteration() { leave(/*whole_loop=*/false); }
  void finish_loop() { leave(/*whole_loop=*/true); }
  /// To the next time that this instruction is about to run.
  void run_to(lir::OpId op);

  /// True once it has stopped.
  bool advance(Budget budget);

  const Code& code() const { return *code_; }
  const std::vector<lir::DeclarationId>& wanted() const { return wanted_; }
  const interp::Interpreter& state() const { return *interpreter_; }
  /// Null once the run has ended.
  const lir::Op* next() const { return next_; }
  /// The registers that the next instruction can see, in the order of their definitions.
  std::vector<lir::Reg> registers_in_scope() const;

 private:
  void restart();
  void leave(bool whole_loop);

  std::shared_ptr<const Code> code_;
  Value input_;
  std::vector<lir::DeclarationId> wanted_;
  std::optional<interp::Interpreter> interpreter_;
  const lir::Op* next_ = nullptr;
  std::function<bool()> has_arrived_;
};

/// The value of a register at one position of the loops around it.
struct Reading {
  std::vector<interp::Interpreter::Position> position;
  Value value;
};

/// Records the first values that one instruction gives to a register, or reads from it.
class Watch {
 public:
  Watch(std::shared_ptr<const Code> code, Value input, lir::OpId op, lir::Reg reg,
        std::size_t most);

  /// True once there are `most` readings and one more, or the run has ended.
  bool advance(Budget budget);
  const std::vector<Reading>& readings() const { return readings_; }

 private:
  std::shared_ptr<const Code> code_;
  OpIndex::Entry watched_;
  lir::Reg reg_;
  std::size_t most_;
  interp::Interpreter interpreter_;
  std::vector<Reading> readings_;
};

}  // namespace kumiko::inspect
