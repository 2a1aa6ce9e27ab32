#pragma once

#include <span>

#include "core/emit/mlir/loop.hpp"

namespace kumiko::emit::mlir {

/// An argument of `@schema`: a scalar, or a memref with `rank` dimensions.
struct Column {
  Name name;
  std::string_view element;
  std::optional<std::size_t> rank;

  std::string type() const;
};

/// This class lays the input out as flat columns. A scalar field has one column, however deep it
/// lies. An array inside another has a column of offsets: the elements of the nth are those from
/// `offsets[n]` up to `offsets[n + 1]`. Outside all arrays, a scalar is a scalar and an array has a
/// length.
class InputColumns {
 public:
  /// A scalar that may be null gets a second column, of flags.
  explicit InputColumns(const sema::Inputs& inputs);

  const sema::Inputs& fields() const { return inputs_; }
  /// The values, offsets or length of a field. Its name is empty if the field has none.
  const Column& column(sema::FieldId field) const { return columns_[field]; }
  const Column& nulls(sema::FieldId field) const { return nulls_[field]; }
  sema::FieldId element_of(sema::FieldId array) const;

  Range range(Body& body, const Operand& array) const;
  Operand length(Body& body, const Operand& array) const;
  /// Null if the array has no such position.
  Operand element(Body& body, const Operand& array, const Operand& index) const;
  Operand member(const Operand& hash, std::string_view key) const;
  /// Loads a scalar, and leaves an array or hash as it is.
  Operand read(Body& body, const Operand& place) const;

  /// How many elements all the arrays of this field have together.
  Name total_length(Body& body, sema::FieldId array) const;
  Name greatest_length(Body& body, sema::FieldId array) const;

 private:
  const sema::Inputs& inputs_;
  IdVector<sema::FieldId, Column> columns_;
  IdVector<sema::FieldId, Column> nulls_;
};

/// A layout says where in memory the values of a declaration lie. Axes that run down through nested
/// arrays share the first dimension, which is laid out like the input. Each further axis, as from
/// `cross` or `outer`, has a dimension of its own, as long as its longest array.
struct Layout {
  struct Axis {
    sema::FieldId array;
    std::optional<std::size_t> parent;  ///< The axis whose element holds the array.
  };
  std::vector<Axis> axes;

  /// The axis that indexes the first dimension; each after it indexes one more.
  std::size_t first_dimension() const;
  std::size_t rank() const { return axes.size() - first_dimension(); }
  /// The array that the next axis runs over, given an element of each axis before it.
  Operand array_after(std::span<const Operand> elements) const;
  std::string subscripts(Body& body, const InputColumns& input,
                         std::span<const Operand> elements) const;
};

/// This describes the columns in which a declaration's values are stored.
struct Stored {
  std::string name;
  Layout layout;
  Operand parts;  ///< With the name of a column for each SSA value.
  std::vector<Column> columns;

  /// Null where one of the elements is.
  Operand load(Body& body, const InputColumns& input, std::span<const Operand> elements) const;
};

}  // namespace kumiko::emit::mlir
