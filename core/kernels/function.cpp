#include "core/kernels/function.hpp"

#include <algorithm>
#include <array>

namespace kumiko {
namespace {

using enum Function;
constexpr FunctionRole kElement = FunctionRole::Element;
constexpr FunctionRole kReducer = FunctionRole::Reducer;
constexpr FunctionRole kExpansion = FunctionRole::Expansion;
constexpr FunctionRole kPosition = FunctionRole::Position;

constexpr std::string_view kNumber = "a number";
constexpr std::string_view kNumbers = "two numbers";
constexpr std::string_view kOrdered = "two numbers or two strings";
constexpr std::string_view kComparable = "two values of one kind";
constexpr std::string_view kConvertible = "a number, a string or a value of type any";
constexpr std::string_view kMovable = "a value with an axis and a constant integer";

// clang-format off
constexpr auto kFunctions = std::to_array<FunctionInfo>({
  {Add, kElement, "core.add", "add +", 2, kNumbers, "The sum"},
  {Sub, kElement, "core.sub", "subtract sub -", 2, kNumbers, "The difference"},
  {Mul, kElement, "core.mul", "multiply mul *", 2, "two numbers, or a string and an integer",
   "The product, or the string repeated"},
  {Div, kElement, "core.div", "divide div /", 2, kNumbers,
   "The quotient: a float, or an exact fraction if either is a decimal"},
  {Mod, kElement, "core.mod", "modulo mod %", 2, kNumbers, "The remainder, with the divisor's sign"},
  {Pow, kElement, "core.pow", "power pow **", 2, kNumbers,
   "The power; exact for an integer or decimal to a whole exponent"},
  {Abs, kElement, "core.abs", "abs", 1, kNumber, "The size, without sign"},
  {Clamp, kElement, "core.clamp", "clamp", 3, "three numbers: x, lo and hi",
   "x, kept between lo and hi"},
  {Sqrt, kElement, "core.sqrt", "sqrt", 1, kNumber, "The square root"},
  {Exp, kElement, "core.exp", "exp", 1, kNumber, "e to that power"},
  {Log, kElement, "core.log", "log", 1, kNumber, "The natural logarithm"},
  {Sin, kElement, "core.sin", "sin", 1, kNumber, "The sine, of radians"},
  {Cos, kElement, "core.cos", "cos", 1, kNumber, "The cosine, of radians"},
  {Tanh, kElement, "core.tanh", "tanh", 1, kNumber, "The hyperbolic tangent"},
  {Lt, kElement, "core.lt", "lt less_than <", 2, kOrdered, "Whether the first is smaller"},
  {Lte, kElement, "core.lte", "lte le less_than_or_equal <=", 2, kOrdered,
   "Whether the first is smaller or equal"},
  {Gt, kElement, "core.gt", "gt greater_than >", 2, kOrdered, "Whether the first is greater"},
  {Gte, kElement, "core.gte", "gte ge greater_than_or_equal >=", 2, kOrdered,
   "Whether the first is greater or equal"},
  {Eq, kElement, "core.eq", "eq equal ==", 2, kComparable,
   "Whether they are equal: numbers by value, containers by content"},
  {Neq, kElement, "core.neq", "neq not_equal !=", 2, kComparable, "Whether they differ"},
  {And, kElement, "core.and", "and &", 2, "two booleans",
   "Whether both hold; the second is needed only if the first does"},
  {Or, kElement, "core.or", "or |", 2, "two booleans",
   "Whether either holds; the second is needed only if the first does not"},
  {Not, kElement, "core.not", "not !", 1, "a boolean", "The opposite"},
  {Concat, kElement, "core.concat", "concat", 2, "two scalars", "The text of both, joined"},
  {Upcase, kElement, "core.upcase", "upcase", 1, "a string", "In upper case"},
  {Downcase, kElement, "core.downcase", "downcase", 1, "a string", "In lower case"},
  {Length, kElement, "core.length", "length len", 1, "a string", "The number of code points"},
  {ArraySize, kElement, "core.array_size", "array_size size", 1, "a whole array or a tuple",
   "The number of members; `size` also measures a string"},
  {At, kElement, "core.at", "at get []", 2, "a whole array or a tuple, and an integer",
   "The member at that position, from the end if negative, or null"},
  {Fetch, kElement, "core.fetch", "fetch", 2, "a hash and a string",
   "The value under that key, or null"},
  {ToInteger, kElement, "core.to_integer", "to_integer to_int", 1, kConvertible,
   "The integer, cut toward zero"},
  {ToFloat, kElement, "core.to_float", "to_float", 1, kConvertible, "The nearest float"},
  {ToDecimal, kElement, "core.to_decimal", "to_decimal", 1, kConvertible, "The exact decimal"},
  {ToString, kElement, "core.to_string", "to_string to_str", 1, "a scalar", "The text"},
  {Convert, kElement, "core.convert", "", 1, "any value", "The value, as the result's type"},
  {Average, kElement, "core.average", "", 2, "a decimal and an integer",
   "The quotient, or null for a count of 0"},
  {IsFinite, kElement, "core.is_finite", "", 1, "a float",
   "Whether it is neither infinite, NaN nor null"},
  {Select, FunctionRole::Select, "__select__", "select if", 3, "a boolean and two values",
   "The first value where the condition holds, else the second; only that one is needed"},
  {Sum, kReducer, "agg.sum", "sum", 1, "numbers", "The total, added first to last"},
  {Count, kReducer, "agg.count", "count", 1, "any values", "The number of positions"},
  {Min, kReducer, "agg.min", "min", 1, "numbers or strings", "The smallest, skipping null"},
  {Max, kReducer, "agg.max", "max", 1, "numbers or strings", "The greatest, skipping null"},
  {Any, kReducer, "agg.any", "any any?", 1, "booleans", "Whether one holds"},
  {All, kReducer, "agg.all", "all all?", 1, "booleans", "Whether all hold"},
  {Join, kReducer, "agg.join", "join", 1, "strings", "All of them, joined"},
  {Mean, kExpansion, "agg.mean", "mean avg", 1, "numbers", "The sum divided by the count"},
  {SumIf, kExpansion, "agg.sum_if", "sum_if", 2, "numbers and a condition",
   "The sum of those for which the condition holds"},
  {MeanIf, kExpansion, "agg.mean_if", "mean_if avg_if", 2, "numbers and a condition",
   "The mean of those for which the condition holds"},
  {CountIf, kExpansion, "agg.count_if", "count_if", 2, "values and a value to match",
   "How many equal the match; for a condition, match `true`"},
  {Shift, kPosition, "shift", "shift", 2, kMovable,
   "The value so many positions earlier; zero beyond the ends"},
  {Roll, kPosition, "roll", "roll", 2, kMovable,
   "The value so many positions earlier, wrapping round"},
  {Cross, kPosition, "cross", "cross", 1, "a value with an axis",
   "The value along a second axis over the same array"},
  {Outer, kPosition, "outer", "outer", 1, "a value with an axis",
   "The value along a free axis, to pair it with another array"},
  {Index, kPosition, "index", "index", 1, "the name of an index",
   "The position in that array, from 0"},
});
// clang-format on

constexpr bool rows_follow_the_enum() {
  for (std::size_t i = 0; i < kFunctions.size(); ++i)
    if (kFunctions[i].function != static_cast<Function>(i)) return false;
  return kFunctions.back().function == Index;
}
static_assert(rows_follow_the_enum(), "each function needs one row, in the order of the enum");

static_assert(std::ranges::max(kFunctions, {}, &FunctionInfo::arity).arity == kMostArguments);

// The code for these roles switches over its own functions only, where -Wswitch cannot help.
constexpr auto count_of(FunctionRole role) {
  return std::ranges::count(kFunctions, role, &FunctionInfo::role);
}
static_assert(count_of(kReducer) == 7, "add a new reducer to Accumulator and to core/emit");
static_assert(count_of(kExpansion) == 4, "write a new expansion out in sema/normalise.cpp");
static_assert(count_of(kPosition) == 5,
              "give a new function of positions its axes in sema/stamp.cpp");

std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(' '));
  names.remove_prefix(std::min(names.size(), name.size() + 1));
  return name;
}

}  // namespace

std::span<const FunctionInfo> functions() { return kFunctions; }

const FunctionInfo& info(Function function) {
  return kFunctions[static_cast<std::size_t>(function)];
}

std::string_view name_of(Function function) {
  std::string_view names = info(function).names;
  return names.empty() ? info(function).id : take_name(names);
}

std::optional<Function> function_named(std::string_view name) {
  for (const FunctionInfo& row : kFunctions)
    for (std::string_view names = row.names; !names.empty();)
      if (take_name(names) == name) return row.function;
  return std::nullopt;
}

std::optional<Function> function_with_id(std::string_view id) {
  for (const FunctionInfo& row : kFunctions)
    if (row.id == id) return row.function;
  return std::nullopt;
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> all;
  for (const FunctionInfo& row : kFunctions)
    for (std::string_view names = row.names; !names.empty();) all.push_back(take_name(names));
  return all;
}

bool can_stand_without_fn(std::string_view name) {
  constexpr auto kCallWords =
      std::to_array<std::string_view>({"select", "shift", "roll", "cross", "outer", "index",
                                       "to_decimal", "to_integer", "to_float", "to_string"});
  return std::ranges::find(kCallWords, name) != kCallWords.end();
}

}  // namespace kumiko
