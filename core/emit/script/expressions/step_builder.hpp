#pragma once

#include <span>

#include "core/emit/script/expressions/dialect.hpp"
#include "core/emit/script/expressions/operand.hpp"

namespace kumiko::emit::script {

/// A style holds the choices that apply to all the code of one schema.
struct Style {
  const Dialect& dialect;
  /// Floats in containers and in values of type any are boxed, because one may become text there
  /// and the language could not tell 4.0 from 4.
  bool boxes_floats = false;
};

/// Whether the language has no exact number for this literal.
bool is_beyond(const Dialect& dialect, const Value& literal);
Operand literal_operand(const Dialect& dialect, const Value& literal);

/// Puts one Step together: first the guards and conversions of its operands, then its expression.
class StepBuilder {
 public:
  /// `where` is the quoted name of the declaration that errors are to name, and `call` the quoted
  /// words for the function.
  StepBuilder(const Style& style, std::string where, std::string call, Function function,
              TypeKind result);

  const Dialect& dialect() const { return style_.dialect; }
  Function function() const { return function_; }
  Operand& result() { return step_.result; }

  std::string say(Phrase phrase, std::initializer_list<std::string_view> pieces) const {
    return fill(phrase, pieces, where_, call_);
  }
  /// For a phrase whose helper may throw.
  std::string risk(Phrase phrase, std::initializer_list<std::string_view> pieces);
  /// Fills in the spelling that the function's row has for this language and type of result.
  std::string spell(Function function, std::initializer_list<std::string_view> arguments);

  void refuse(std::string condition, std::string error);
  void refuse_because(std::string condition, std::string_view reason);
  void refuse_failure(const Operand& operand);
  void refuse_failed_members(const Operand& operand);
  /// Refuses a failure, and then null.
  void require(const Operand& operand);
  /// Refuses whatever the step's function cannot use as its argument at this position.
  void check_argument(std::size_t position, const Operand& argument);

  /// Requires a number, and gives it as one of that kind.
  Operand number(const Operand& operand, TypeKind kind);
  /// Gives a number as one of that kind, and passes on null, a failure and all else.
  Operand widened(const Operand& operand, TypeKind kind);
  /// As a boolean: null is false.
  std::string truth(const Operand& operand) const;

  Step finish(std::string expression);

 private:
  std::optional<Operand> converted_literal(const Operand& operand, TypeKind kind) const;
  std::string conversion(const Operand& operand, TypeKind kind);

  const Style& style_;
  std::string where_;
  std::string call_;
  Function function_;
  Step step_;
};

}  // namespace kumiko::emit::script
