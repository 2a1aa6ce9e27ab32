#pragma once

#include <string>
#include <vector>

#include "core/base/listing.hpp"
#include "core/emit/script/expressions/dialect.hpp"
#include "core/emit/script/expressions/operand.hpp"
#include "core/lir/walk.hpp"

namespace kumiko::emit::script {

/// This class writes the statements of one function, and remembers what their checks rule out.
///
/// A step whose value is surely needed throws as soon as a guard holds. Any other keeps the error
/// as its value, as LIR does, and whoever needs the value throws it.
class Statements {
 public:
  Statements(const Dialect& dialect, Listing& listing, std::size_t depth)
      : dialect_(dialect), listing_(listing), depth_(depth) {}

  /// The lines that follow spell out this op.
  void attribute_to(const lir::Op& op) { op_ = &op; }
  void line(std::string_view text);
  void open_loop(const Operand& array, std::string_view index);
  void close_loop();
  bool is_in_loop_over(lir::Reg array) const;

  /// Writes `statement`, such as a definition, for the variable `name`, and gives what it holds.
  Operand store(Phrase statement, const std::string& name, Step step, bool is_needed);
  void throw_at_once(const std::vector<Guard>& guards);

  void remember(lir::Reg reg, Operand operand);
  Operand& operator[](lir::Reg reg) { return registers_.at(reg); }

 private:
  struct Loop {
    lir::Reg array;
    std::vector<Guard> passed;  ///< They prove nothing after the loop, which may not run at all.
  };

  const Dialect& dialect_;
  Listing& listing_;
  std::size_t depth_;
  const lir::Op* op_ = nullptr;
  std::vector<Loop> loops_;
  lir::StableRegisterMap<Operand> registers_;
};

}  // namespace kumiko::emit::script
