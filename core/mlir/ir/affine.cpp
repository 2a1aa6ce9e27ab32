#include "core/mlir/ir/affine.hpp"

#include <algorithm>

namespace kumiko::mlir {
namespace {

using ExprKind = AffineExpr::Kind;

int precedence(ExprKind kind) {
  if (kind == ExprKind::Add || kind == ExprKind::Subtract) return 1;
  return kind >= ExprKind::Multiply ? 2 : 3;
}

std::string_view operator_text(ExprKind kind) {
  switch (kind) {
    case ExprKind::Add: return " + ";
    case ExprKind::Subtract: return " - ";
    case ExprKind::Multiply: return " * ";
    case ExprKind::FloorDiv: return " floordiv ";
    case ExprKind::CeilDiv: return " ceildiv ";
    default: return " mod ";
  }
}

std::string input_name(std::size_t position, const AffineMap& map) {
  return position < map.dimensions ? "d" + std::to_string(position)
                                   : "s" + std::to_string(position - map.dimensions);
}

std::string expr_text(const AffineExpr& expr, const AffineMap& map, int least_precedence) {
  if (expr.kind == ExprKind::Constant) return std::to_string(expr.value);
  if (expr.is_input()) return input_name(expr.position(), map);
  const int own = precedence(expr.kind);
  std::string text = expr_text(expr.operands[0], map, own);
  if (expr.kind == ExprKind::Negate) return "-" + text;
  text += operator_text(expr.kind);
  text += expr_text(expr.operands[1], map, own + 1);
  return own < least_precedence ? "(" + text + ")" : text;
}

/// The value of an expression without dimensions; kDynamic if it has symbols.
std::int64_t static_value(const AffineExpr& expr, const AffineMap& map) {
  if (expr.reads(0, map.dimensions + map.symbols)) return kDynamic;
  return expr.evaluate({}).value_or(kDynamic);
}

bool add_to_layout(const AffineExpr& expr, std::int64_t factor, const AffineMap& map,
                   Layout& layout) {
  if (!expr.reads(0, map.dimensions)) {
    layout.offset = static_sum(layout.offset, static_product(factor, static_value(expr, map)));
    return true;
  }
  if (expr.is_input()) {
    layout.strides[expr.position()] = static_sum(layout.strides[expr.position()], factor);
    return true;
  }
  const AffineExpr& left = expr.operands.front();
  const AffineExpr& right = expr.operands.back();
  if (expr.kind == ExprKind::Add)
    return add_to_layout(left, factor, map, layout) && add_to_layout(right, factor, map, layout);
  if (expr.kind != ExprKind::Multiply) return false;
  const bool left_varies = left.reads(0, map.dimensions);
  const std::int64_t scale = static_value(left_varies ? right : left, map);
  return add_to_layout(left_varies ? left : right, static_product(factor, scale), map, layout);
}

}  // namespace

AffineExpr AffineExpr::binary(ExprKind kind, AffineExpr left, AffineExpr right) {
  AffineExpr expr{kind};
  expr.operands.push_back(std::move(left));
  expr.operands.push_back(std::move(right));
  return expr;
}

bool AffineExpr::reads(std::size_t first, std::size_t end) const {
  if (is_input()) return position() >= first && position() < end;
  return std::ranges::any_of(operands,
                             [&](const AffineExpr& part) { return part.reads(first, end); });
}

std::optional<std::int64_t> AffineExpr::evaluate(std::span<const std::int64_t> inputs) const {
  if (kind == ExprKind::Constant) return value;
  if (is_input()) return inputs[position()];
  const auto left =
      kind == ExprKind::Negate ? std::optional<std::int64_t>(0) : operands[0].evaluate(inputs);
  const auto right = operands.back().evaluate(inputs);
  if (!left || !right) return std::nullopt;
  const auto left_bits = static_cast<std::uint64_t>(*left);
  const auto right_bits = static_cast<std::uint64_t>(*right);
  if (kind == ExprKind::Add) return static_cast<std::int64_t>(left_bits + right_bits);
  if (kind == ExprKind::Multiply) return static_cast<std::int64_t>(left_bits * right_bits);
  if (kind == ExprKind::Subtract || kind == ExprKind::Negate)
    return static_cast<std::int64_t>(left_bits - right_bits);
  if (*right <= 0) return std::nullopt;
  const std::int64_t rest = *left % *right;
  if (kind == ExprKind::Mod) return rest < 0 ? rest + *right : rest;
  if (kind == ExprKind::FloorDiv) return *left / *right - (rest < 0 ? 1 : 0);
  return *left / *right + (rest > 0 ? 1 : 0);
}

AffineMap AffineMap::identity(std::size_t rank) {
  AffineMap map{.dimensions = rank};
  for (std::size_t d = 0; d < rank; ++d) map.results.push_back(AffineExpr::input(d));
  return map;
}

std::string map_text(const AffineMap& map) {
  std::string dimensions;
  std::string symbols;
  std::string results;
  for (std::size_t i = 0; i < map.dimensions + map.symbols; ++i)
    append_item(i < map.dimensions ? dimensions : symbols, input_name(i, map));
  for (const AffineExpr& result : map.results) append_item(results, expr_text(result, map, 0));
  if (!symbols.empty()) symbols = "[" + symbols + "]";
  return "affine_map<(" + dimensions + ")" + symbols + " -> (" + results + ")>";
}

std::optional<Layout> layout_of(const AffineMap& map) {
  Layout layout{.strides = Integers(map.dimensions, 0)};
  if (map.results.size() != 1 || !add_to_layout(map.results[0], 1, map, layout))
    return std::nullopt;
  return layout;
}

}  // namespace kumiko::mlir
