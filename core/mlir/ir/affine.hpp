#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/mlir/ir/type.hpp"

namespace kumiko::mlir {

struct AffineExpr {
  enum class Kind : std::uint8_t {
    Constant,
    Input,
    Negate,
    Add,
    Subtract,
    Multiply,
    FloorDiv,
    CeilDiv,
    Mod
  };

  Kind kind = Kind::Constant;
  std::int64_t value = 0;  ///< The constant, or which input: dimensions come first, then symbols.
  std::vector<AffineExpr> operands;

  static AffineExpr constant(std::int64_t number) { return {Kind::Constant, number}; }
  static AffineExpr input(std::size_t position) {
    return {Kind::Input, static_cast<std::int64_t>(position)};
  }
  static AffineExpr binary(Kind kind, AffineExpr left, AffineExpr right);

  bool is_input() const { return kind == Kind::Input; }
  std::size_t position() const { return static_cast<std::size_t>(value); }
  /// Whether it reads any of the inputs from `first` up to `end`.
  bool reads(std::size_t first, std::size_t end) const;
  /// Gives nothing if it divides by a number that is not positive. Overflow wraps around.
  std::optional<std::int64_t> evaluate(std::span<const std::int64_t> inputs) const;
};

struct AffineMap {
  std::size_t dimensions = 0;
  std::size_t symbols = 0;
  std::vector<AffineExpr> results;

  static AffineMap identity(std::size_t rank);
};

std::string map_text(const AffineMap& map);

/// The strides and offset that a memref's layout map stands for, if it is of that kind.
std::optional<Layout> layout_of(const AffineMap& map);

}  // namespace kumiko::mlir
