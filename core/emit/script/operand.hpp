#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/emit/script/range.hpp"
#include "core/lir/module.hpp"
#include "core/sema/trees/inputs.hpp"

namespace kumiko::emit::script {

/// What a value may turn out to be. Each doubt costs a check where the value is used.
struct Doubts {
  bool null = false;
  bool failure = false;
  bool failed_member = false;
  /// It is or holds a decimal or a boxed float, which a result spells differently.
  bool wrapped = false;

  void add(const Doubts& other) {
    null = null || other.null;
    failure = failure || other.failure;
    failed_member = failed_member || other.failed_member;
    wrapped = wrapped || other.wrapped;
  }
};

/// Where in the input a value was read.
struct Origin {
  sema::FieldId field;
  std::vector<lir::Reg> positions;  ///< In the arrays on the way.
  std::string path;                 ///< With `[]` for each position: `rows[].price`.
};

/// The place in the input that a value comes from if it is null.
struct NullSource {
  std::string path;                    ///< As in Origin; empty if the place is not known.
  std::vector<std::string> positions;  ///< Variables or literals.
};

/// A value as the generated code has it, and all that is known of it beforehand.
struct Operand {
  std::string text;  ///< A variable or a literal.
  TypeKind kind = TypeKind::Null;
  Doubts may;
  lir::Reg reg;
  std::optional<Value> literal;
  Origin origin;
  NullSource null_source;

  Range range;
  lir::Reg position_in;  ///< An array that has an element at this position.
  lir::Reg length_of;    ///< An array whose length this is, less `shortfall`.
  int shortfall = 0;
};

/// A reason why an operation has no answer.
struct Guard {
  std::string condition;
  std::string error;
  /// Once the guard has thrown or passed, this doubt about this register is gone.
  lir::Reg reg;
  bool Doubts::*settles = nullptr;
};

/// How one value is calculated.
struct Step {
  std::vector<Guard> guards;
  std::string expression;
  bool throws = false;  ///< The expression calls a helper that may throw.
  Operand result;       ///< Without its text, and without the failures above.
};

}  // namespace kumiko::emit::script
