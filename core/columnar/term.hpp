#pragma once

#include <string>
#include <vector>

#include "core/columnar/cell.hpp"
#include "core/columnar/view.hpp"
#include "core/kernels/function.hpp"

namespace kumiko::columnar {

using TermId = Id<struct TermTag>;

/// Unless it says otherwise, an operation's operands have its own space.
enum class Op : std::uint8_t {
  // These are columns before evaluation starts.
  Constant,  ///< `literal`.
  Values,    ///< The input's values of `field`.
  Starts,    ///< Where the elements of each array `field` begin.
  Lengths,   ///< How many they are.

  Move,     ///< The operand, which has another space or is shifted, read through `view`.
  Reduce,   ///< `function` over the last level of the operand's space.
  Ordinal,  ///< The number of the position, from 0.

  // These are worked out for each position from the operands at that position.
  Call,      ///< The element function `function`, or `select`.
  Combine,   ///< The reducer `function` over two values.
  Fold,      ///< The reducer `function` over the members of a boxed tuple or array.
  Position,  ///< From a start, a length and an index: the position that `at` reads, or null.
  Gather,    ///< The input's value of `field` at the position given.
  Box,       ///< A boxed tuple or hash of the operands.

  /// A tuple or hash that stays a column for each member. Its first operand says where there is one
  /// at all: that is true, null or failed. It is never computed, only taken apart or written.
  Record,
};

/// An operation on whole columns.
struct Term {
  Op op = Op::Constant;
  Kind kind = Kind::Boxed;
  SpaceId space = Spaces::kScalar;
  std::vector<TermId> operands;
  Function function = Function::Convert;
  Span site;  ///< Where a failure points. Left empty if there can be none, so that terms merge.

  Value literal;
  FieldId field;
  ViewId view;
  bool is_hash = false;
  std::vector<std::string> keys;

  /// For a record: how many columns it has, and how deeply records nest in it.
  std::size_t width = 1;
  int depth = 0;
  /// The first expression that needed it, for messages about limits.
  Span origin;

  bool is_given() const { return op <= Op::Lengths; }
  bool is_elementwise() const { return op >= Op::Call && op <= Op::Box; }
};

}  // namespace kumiko::columnar
