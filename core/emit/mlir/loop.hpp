#pragma once

#include "core/emit/mlir/operand.hpp"

namespace kumiko::emit::mlir {

/// The positions of one array's elements in the columns.
struct Range {
  Name begin;
  Name end;
};

/// Writes an `scf.for` or an `scf.parallel`, from its construction until `close`.
class Loop {
 public:
  /// The body may give new names to the parts of `carried`, which then become `iter_args`.
  Loop(Body& body, Range range, std::string_view stem, bool is_parallel = false,
       const std::vector<Operand*>& carried = {});

  const Name& position() const { return position_; }
  /// The position counted from the start of the array, as an integer.
  Operand index() const;
  void close();

 private:
  struct Carried {
    Name* current;
    std::string_view type;
    Name initial;
    Name argument;
    bool is_flag;
  };

  Body& body_;
  Range range_;
  bool is_parallel_;
  Name position_;
  std::vector<Carried> carried_;
  std::size_t header_ = 0;
};

}  // namespace kumiko::emit::mlir
