#pragma once

#include "core/emit/mlir/columns.hpp"
#include "core/lir/outcomes.hpp"

namespace kumiko::emit::mlir {

/// Spells Kumi's element functions and reducers with `arith` and `math`.
class Functions {
 public:
  Functions(Body& body, const InputColumns& input) : body_(body), input_(input) {}

  Operand apply(Function function, const Type& type, std::span<const Operand> arguments);

  Operand start(Function reducer, const Type& type);
  void accumulate(Function reducer, Operand& accumulator, const Operand& value);
  Operand fold(Function reducer, const Type& type, const Operand& sequence);

  /// Inside a loop, its array is known to have an element.
  void enter_loop(const Range& range) { looped_over_.push_back(range.end); }
  void leave_loop() { looped_over_.pop_back(); }

 private:
  Operand arithmetic(Function function, Shape shape, std::span<const Operand> arguments);
  Name calculate(Function function, const Operand& a, const Operand& b);
  void flag_overflow(Operand& result, Function function, const Operand& a, const Operand& b);
  void modulo(Operand& result, const Operand& a, const Operand& b);
  Name power(const Operand& a, const Operand& b);
  void clamp(Operand& result, std::span<const Operand> arguments);
  Name compare_numbers(Function function, const Operand& a, const Operand& b);
  Name equal(const Operand& a, const Operand& b);
  Operand logic(Function function, const Operand& a, const Operand& b);
  Operand to_number(Function function, Shape shape, const Operand& value);
  Operand at(const Operand& sequence, const Operand& index, const Type& type);
  /// Gives the run-time flag for whether the operand has one of these outcomes.
  Name flag_of(const Operand& operand, const lir::Outcomes& outcomes);
  /// Gives the run-time flag for whether the function refuses one of its arguments.
  Name refuses(Function function, std::span<const Operand> arguments);
  bool has_element(const Name& array) const;

  Body& body_;
  const InputColumns& input_;
  std::vector<Name> looped_over_;
};

/// Adds the functions that `Functions` calls, if they are among `used`.
void write_helpers(Listing& listing, const std::unordered_set<Name>& used);

}  // namespace kumiko::emit::mlir
