#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace kumiko {

enum class Function : std::uint8_t {
  // Element functions.
  Add,
  Sub,
  Mul,
  Div,
  Mod,
  Pow,
  Abs,
  Clamp,
  Sqrt,
  Exp,
  Log,
  Sin,
  Cos,
  Tanh,
  Lt,
  Lte,
  Gt,
  Gte,
  Eq,
  Neq,
  And,
  Or,
  Not,
  Concat,
  Upcase,
  Downcase,
  Length,
  ArraySize,
  At,
  Fetch,
  ToInteger,
  ToFloat,
  ToDecimal,
  ToString,
  /// Only the compiler writes this: gives a number the result's type, and leaves all else alone.
  Convert,
  /// Only the compiler writes this: the decimal `sum / count`, but null for a count of 0.
  Average,
  /// Only the compiler writes this: whether a float is a number that a decimal can stand for.
  IsFinite,
  Select,
  // Reducers.
  Sum,
  Count,
  Min,
  Max,
  Any,
  All,
  Join,
  // Reducers that NAST writes out in terms of the others.
  Mean,
  SumIf,
  MeanIf,
  CountIf,
  // Functions of positions.
  Shift,
  Roll,
  Cross,
  Outer,
  Index,  // Stays last: the table checks its length by it.
};

enum class FunctionRole : std::uint8_t { Element, Select, Reducer, Expansion, Position };

inline constexpr std::size_t kMostArguments = 3;

struct FunctionInfo {
  Function function;
  FunctionRole role;
  std::string_view id;     ///< The canonical id, which SNAST and LIR print.
  std::string_view names;  ///< What a schema may call it, separated by spaces; the usual one first.
  std::size_t arity;
  std::string_view takes;  ///< Its arguments, in words: "two numbers".
  std::string_view summary;
};

/// The one table of functions, in the order of the enum.
std::span<const FunctionInfo> functions();
const FunctionInfo& info(Function function);

/// The usual name, for messages.
std::string_view name_of(Function function);
std::optional<Function> function_named(std::string_view name);
std::optional<Function> function_with_id(std::string_view id);
std::vector<std::string_view> function_names();
/// Whether `name(...)` may stand for `fn(:name, ...)`.
bool can_stand_without_fn(std::string_view name);

}  // namespace kumiko
