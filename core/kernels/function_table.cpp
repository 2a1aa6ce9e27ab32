// The definition of every function. function.hpp explains the fields of a row, and
// docs/adding-a-function.md shows how to add one.

#include <algorithm>
#include <array>
#include <cmath>

#include "core/kernels/element_kernels.hpp"
#include "core/kernels/function.hpp"
#include "core/kernels/reducer_kernels.hpp"
#include "core/kernels/type_rules.hpp"

namespace kumiko {
namespace function_table {
namespace {

using enum Function;
using enum Parameter;

constexpr std::string_view kNumber = "a number";
constexpr std::string_view kNumbers = "two numbers";
constexpr std::string_view kOrdered = "two numbers or two strings";
constexpr std::string_view kComparable = "two values of one kind";
constexpr std::string_view kConvertible = "a number, a string or a value of type any";
constexpr std::string_view kMovable = "a value with an axis and a constant integer";

// clang-format off
constexpr auto kRows = std::to_array<FunctionInfo>({
  // Numbers.
  {.function = Add, .id = "core.add", .names = "add +",
   .takes = kNumbers, .summary = "The sum",
   .parameters = {Number, Number}, .result = rule::promoted, .promotes = true,
   .exactness = ExactnessRule::Recalculates, .fails = Fails::UnlessFloat,
   .kernel = kernel::arithmetic,
   .javascript = {.usual = "$0 + $1", .decimal = "decimalAdd($0, $1, $w, $f)"},
   .ruby = {.usual = "$0 + $1", .decimal = "decimal_add($0, $1, $w, $f)"},
   .mlir = {"arith.addi", "arith.addf"}},

  {.function = Sub, .id = "core.sub", .names = "subtract sub -",
   .takes = kNumbers, .summary = "The difference",
   .parameters = {Number, Number}, .result = rule::promoted, .promotes = true,
   .exactness = ExactnessRule::Recalculates, .fails = Fails::UnlessFloat,
   .kernel = kernel::arithmetic,
   .javascript = {.usual = "$0 - $1", .decimal = "decimalSubtract($0, $1, $w, $f)"},
   .ruby = {.usual = "$0 - $1", .decimal = "decimal_subtract($0, $1, $w, $f)"},
   .mlir = {"arith.subi", "arith.subf"}},

  {.function = Mul, .id = "core.mul", .names = "multiply mul *",
   .takes = "two numbers, or a string and an integer",
   .summary = "The product, or the string repeated",
   .parameters = {NumberOrString, Number}, .result = rule::product, .promotes = true,
   .exactness = ExactnessRule::Recalculates, .fails = Fails::UnlessFloat,
   .kernel = kernel::multiply,
   .javascript = {.usual = "$0 * $1", .decimal = "decimalMultiply($0, $1, $w, $f)"},
   .ruby = {.usual = "$0 * $1", .decimal = "decimal_multiply($0, $1, $w, $f)"},
   .mlir = {"arith.muli", "arith.mulf"}},

  {.function = Div, .id = "core.div", .names = "divide div /",
   .takes = kNumbers,
   .summary = "The quotient: a float, or an exact fraction if either is a decimal",
   .parameters = {Number, Number}, .result = rule::quotient, .promotes = true,
   .exactness = ExactnessRule::Recalculates, .fails = Fails::UnlessFloat,
   .kernel = kernel::arithmetic,
   .javascript = {.usual = "$0 / $1", .decimal = "decimalDivide($0, $1, $w, $f)"},
   .ruby = {.usual = "$0 / $1", .decimal = "decimal_divide($0, $1, $w, $f)"},
   .mlir = {.on_floats = "arith.divf"}},

  {.function = Mod, .id = "core.mod", .names = "modulo mod %",
   .takes = kNumbers, .summary = "The remainder, with the divisor's sign",
   .parameters = {Number, Number}, .result = rule::promoted, .promotes = true,
   .exactness = ExactnessRule::Recalculates, .kernel = kernel::arithmetic,
   .javascript = {.usual = "floatModulo($0, $1)", .integer = "integerModulo($0, $1)",
                  .decimal = "decimalModulo($0, $1, $w, $f)"},
   .ruby = {.usual = "float_modulo($0, $1)", .integer = "$0 % $1",
            .decimal = "decimal_modulo($0, $1, $w, $f)"}},

  {.function = Pow, .id = "core.pow", .names = "power pow **",
   .takes = kNumbers, .summary = "The power; exact for an integer or decimal to a whole exponent",
   .parameters = {Number, Number}, .result = rule::power, .promotes = true,
   .exactness = ExactnessRule::IfWholeExponent, .fails = Fails::UnlessFloat,
   .kernel = kernel::arithmetic,
   .javascript = {.usual = "floatPower($0, $1)", .integer = "integerPower($0, $1, $w, $f)",
                  .decimal = "decimalPower($0, $1, $w, $f)"},
   .ruby = {.usual = "float_power($0, $1)", .integer = "integer_power($0, $1, $w, $f)",
            .decimal = "decimal_power($0, $1, $w, $f)"}},

  {.function = Abs, .id = "core.abs", .names = "abs",
   .takes = kNumber, .summary = "The size, without sign",
   .parameters = {Number}, .result = rule::promoted, .promotes = true,
   .exactness = ExactnessRule::PassesArguments, .fails = Fails::UnlessFloat,
   .kernel = kernel::arithmetic,
   .javascript = {.usual = "Math.abs($0)", .decimal = "decimalAbs($0, $w, $f)"},
   .ruby = {.usual = "$0.abs", .decimal = "finite($0, $w, $f).abs"},
   .mlir = {"math.absi", "math.absf"}},

  {.function = Clamp, .id = "core.clamp", .names = "clamp",
   .takes = "three numbers: x, lo and hi", .summary = "x, kept between lo and hi",
   .parameters = {Number, Number, Number}, .result = rule::promoted, .promotes = true,
   .exactness = ExactnessRule::PassesArguments, .kernel = kernel::arithmetic,
   .javascript = {.decimal = "decimalClamp($0, $1, $2, $w, $f)"},
   .ruby = {.decimal = "decimal_clamp($0, $1, $2, $w, $f)"}},

  {.function = Sqrt, .id = "core.sqrt", .names = "sqrt",
   .takes = kNumber, .summary = "The square root",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::sqrt(call.as_float(0))); },
   .javascript = {"Math.sqrt($0)"}, .ruby = {"square_root($0)"},
   .mlir = {.on_floats = "math.sqrt"}},

  {.function = Exp, .id = "core.exp", .names = "exp",
   .takes = kNumber, .summary = "e to that power",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::exp(call.as_float(0))); },
   .javascript = {"Math.exp($0)"}, .ruby = {"Math.exp($0)"},
   .mlir = {.on_floats = "math.exp"}},

  {.function = Log, .id = "core.log", .names = "log",
   .takes = kNumber, .summary = "The natural logarithm",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::log(call.as_float(0))); },
   .javascript = {"Math.log($0)"}, .ruby = {"logarithm($0)"},
   .mlir = {.on_floats = "math.log"}},

  {.function = Sin, .id = "core.sin", .names = "sin",
   .takes = kNumber, .summary = "The sine, of radians",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::sin(call.as_float(0))); },
   .javascript = {"Math.sin($0)"}, .ruby = {"Math.sin($0)"},
   .mlir = {.on_floats = "math.sin"}},

  {.function = Cos, .id = "core.cos", .names = "cos",
   .takes = kNumber, .summary = "The cosine, of radians",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::cos(call.as_float(0))); },
   .javascript = {"Math.cos($0)"}, .ruby = {"Math.cos($0)"},
   .mlir = {.on_floats = "math.cos"}},

  {.function = Tanh, .id = "core.tanh", .names = "tanh",
   .takes = kNumber, .summary = "The hyperbolic tangent",
   .parameters = {Number}, .result = rule::always<TypeKind::Float>, .promotes = true,
   .fails = Fails::Never,
   .kernel = [](const Call& call) { return Value::floating(std::tanh(call.as_float(0))); },
   .javascript = {"Math.tanh($0)"}, .ruby = {"Math.tanh($0)"},
   .mlir = {.on_floats = "math.tanh"}},

  // Comparisons and logic.
  {.function = Lt, .id = "core.lt", .names = "lt less_than <",
   .takes = kOrdered, .summary = "Whether the first is smaller",
   .parameters = {NumberOrString, NumberOrString}, .result = rule::ordering,
   .fails = Fails::Never, .kernel = kernel::ordering,
   .javascript = {"$0 < $1"}, .ruby = {"$0 < $1"},
   .mlir = {"slt", "olt"}},

  {.function = Lte, .id = "core.lte", .names = "lte le less_than_or_equal <=",
   .takes = kOrdered, .summary = "Whether the first is smaller or equal",
   .parameters = {NumberOrString, NumberOrString}, .result = rule::ordering,
   .fails = Fails::Never, .kernel = kernel::ordering,
   .javascript = {"$0 <= $1"}, .ruby = {"$0 <= $1"},
   .mlir = {"sle", "ole"}},

  {.function = Gt, .id = "core.gt", .names = "gt greater_than >",
   .takes = kOrdered, .summary = "Whether the first is greater",
   .parameters = {NumberOrString, NumberOrString}, .result = rule::ordering,
   .fails = Fails::Never, .kernel = kernel::ordering,
   .javascript = {"$0 > $1"}, .ruby = {"$0 > $1"},
   .mlir = {"sgt", "ogt"}},

  {.function = Gte, .id = "core.gte", .names = "gte ge greater_than_or_equal >=",
   .takes = kOrdered, .summary = "Whether the first is greater or equal",
   .parameters = {NumberOrString, NumberOrString}, .result = rule::ordering,
   .fails = Fails::Never, .kernel = kernel::ordering,
   .javascript = {"$0 >= $1"}, .ruby = {"$0 >= $1"},
   .mlir = {"sge", "oge"}},

  {.function = Eq, .id = "core.eq", .names = "eq equal ==",
   .takes = kComparable,
   .summary = "Whether they are equal: numbers by value, containers by content",
   .parameters = {Anything, Anything}, .result = rule::always<TypeKind::Boolean>,
   .strictness = Strictness::Deep, .on_null = OnNull::Accepted, .fails = Fails::Never,
   .kernel = kernel::equality,
   .mlir = {"eq", "oeq"}},

  {.function = Neq, .id = "core.neq", .names = "neq not_equal !=",
   .takes = kComparable, .summary = "Whether they differ",
   .parameters = {Anything, Anything}, .result = rule::always<TypeKind::Boolean>,
   .strictness = Strictness::Deep, .on_null = OnNull::Accepted, .fails = Fails::Never,
   .kernel = kernel::equality},

  {.function = And, .id = "core.and", .names = "and &",
   .takes = "two booleans",
   .summary = "Whether both hold; the second is needed only if the first does",
   .parameters = {Boolean, Boolean}, .result = rule::always<TypeKind::Boolean>,
   .strictness = Strictness::FirstOnly, .on_null = OnNull::Accepted, .fails = Fails::Never,
   .kernel = kernel::logic,
   .javascript = {"$0 && $1"}, .ruby = {"$0 && $1"}},

  {.function = Or, .id = "core.or", .names = "or |",
   .takes = "two booleans",
   .summary = "Whether either holds; the second is needed only if the first does not",
   .parameters = {Boolean, Boolean}, .result = rule::always<TypeKind::Boolean>,
   .strictness = Strictness::FirstOnly, .on_null = OnNull::Accepted, .fails = Fails::Never,
   .kernel = kernel::logic,
   .javascript = {"$0 || $1"}, .ruby = {"$0 || $1"}},

  {.function = Not, .id = "core.not", .names = "not !",
   .takes = "a boolean", .summary = "The opposite",
   .parameters = {Boolean}, .result = rule::always<TypeKind::Boolean>,
   .on_null = OnNull::Accepted, .fails = Fails::Never, .kernel = kernel::logic},

  // Strings and containers.
  {.function = Concat, .id = "core.concat", .names = "concat",
   .takes = "two scalars", .summary = "The text of both, joined",
   .parameters = {Scalar, Scalar}, .result = rule::always<TypeKind::String>,
   .on_null = OnNull::Accepted, .kernel = kernel::concat},

  {.function = Upcase, .id = "core.upcase", .names = "upcase",
   .takes = "a string", .summary = "In upper case",
   .parameters = {String}, .result = rule::always<TypeKind::String>,
   .kernel = kernel::upper_case,
   .javascript = {"$0.toUpperCase()"}, .ruby = {"$0.upcase"}},

  {.function = Downcase, .id = "core.downcase", .names = "downcase",
   .takes = "a string", .summary = "In lower case",
   .parameters = {String}, .result = rule::always<TypeKind::String>,
   .kernel = kernel::lower_case,
   // JavaScript would give a capital sigma at the end of a word a letter of its own.
   .javascript = {R"($0.replaceAll("\u03a3", "\u03c3").toLowerCase())"}, .ruby = {"$0.downcase"}},

  {.function = Length, .id = "core.length", .names = "length len",
   .takes = "a string", .summary = "The number of code points",
   .parameters = {String}, .result = rule::always<TypeKind::Integer>,
   .fails = Fails::Never, .kernel = kernel::string_length,
   .javascript = {"Array.from($0).length"}, .ruby = {"$0.length"}},

  {.function = ArraySize, .id = "core.array_size", .names = "array_size size",
   .takes = "a whole array or a tuple",
   .summary = "The number of members; `size` also measures a string",
   .parameters = {Sequence}, .result = rule::always<TypeKind::Integer>,
   .fails = Fails::Never, .kernel = kernel::array_size,
   .javascript = {"$0.length"}, .ruby = {"$0.length"}},

  {.function = At, .id = "core.at", .names = "at get []",
   .takes = "a whole array or a tuple, and an integer",
   .summary = "The member at that position, from the end if negative, or null",
   .parameters = {Sequence, Integer}, .result = rule::element,
   .exactness = ExactnessRule::PassesFirst, .gives = Gives::Member, .fails = Fails::AsDecimal,
   .kernel = kernel::at,
   .javascript = {"$0.at($1) ?? null"}, .ruby = {"$0[$1]"}},

  {.function = Fetch, .id = "core.fetch", .names = "fetch",
   .takes = "a hash and a string", .summary = "The value under that key, or null",
   .parameters = {Hash, String}, .result = rule::always<TypeKind::Any>,
   .gives = Gives::Member, .fails = Fails::Never, .kernel = kernel::fetch,
   .javascript = {"Object.hasOwn($0, $1) ? $0[$1] : null"}, .ruby = {"$0[$1]"}},

  // Conversions.
  {.function = ToInteger, .id = "core.to_integer", .names = "to_integer to_int",
   .takes = kConvertible, .summary = "The integer, cut toward zero",
   .parameters = {Convertible}, .result = rule::always<TypeKind::Integer>,
   .kernel = kernel::conversion<to_integer>,
   .javascript = {"toInteger($0, $w, $f)"}, .ruby = {"to_integer($0, $w, $f)"}},

  {.function = ToFloat, .id = "core.to_float", .names = "to_float",
   .takes = kConvertible, .summary = "The nearest float",
   .parameters = {Convertible}, .result = rule::always<TypeKind::Float>,
   .kernel = kernel::conversion<to_float>,
   .javascript = {"toFloat($0, $w, $f)"}, .ruby = {"to_float($0, $w, $f)"}},

  {.function = ToDecimal, .id = "core.to_decimal", .names = "to_decimal",
   .takes = kConvertible, .summary = "The exact decimal",
   .parameters = {Convertible}, .result = rule::always<TypeKind::Decimal>,
   .kernel = kernel::conversion<to_decimal>,
   .javascript = {"toDecimal($0, $w, $f)"}, .ruby = {"to_decimal($0, $w, $f)"}},

  {.function = ToString, .id = "core.to_string", .names = "to_string to_str",
   .takes = "a scalar", .summary = "The text",
   .parameters = {Scalar}, .result = rule::always<TypeKind::String>,
   .on_null = OnNull::Accepted, .kernel = kernel::conversion<to_string>},

  // Functions that only the compiler writes.
  {.function = Convert, .id = "core.convert",
   .takes = "any value", .summary = "The value, as the result's type",
   .parameters = {Anything}, .result = rule::first, .exactness = ExactnessRule::PassesArguments,
   .on_null = OnNull::Accepted, .gives = Gives::Argument, .fails = Fails::AsDecimal,
   .kernel = [](const Call& call) { return convert(call.first(), call.result, call.site); }},

  {.function = Average, .id = "core.average",
   .takes = "a decimal and an integer", .summary = "The quotient, or null for a count of 0",
   .parameters = {Number, Number}, .result = rule::always<TypeKind::Decimal>,
   .gives = Gives::NewValueOrNull, .kernel = kernel::arithmetic,
   .javascript = {"decimalAverage($0, $1, $w, $f)"}, .ruby = {"decimal_average($0, $1, $w, $f)"}},

  {.function = IsFinite, .id = "core.is_finite",
   .takes = "a float", .summary = "Whether it is neither infinite, NaN nor null",
   .parameters = {Float}, .result = rule::always<TypeKind::Boolean>,
   .on_null = OnNull::Accepted, .fails = Fails::Never, .kernel = kernel::is_finite,
   .javascript = {"Number.isFinite($0)"}, .ruby = {"($0&.finite? || false)"}},

  // The choice between two values.
  {.function = Select, .role = FunctionRole::Select, .id = "__select__", .names = "select if",
   .takes = "a boolean and two values",
   .summary = "The first value where the condition holds, else the second; only that one is needed",
   .parameters = {Boolean, Anything, Anything}, .result = rule::choice,
   .exactness = ExactnessRule::PassesArguments, .strictness = Strictness::FirstOnly,
   .on_null = OnNull::Accepted, .gives = Gives::Argument, .fails = Fails::AsDecimal,
   .kernel = kernel::logic},

  // Reducers.
  {.function = Sum, .role = FunctionRole::Reducer, .id = "agg.sum", .names = "sum",
   .takes = "numbers", .summary = "The total, added first to last",
   .parameters = {Number}, .result = rule::promoted,
   .exactness = ExactnessRule::Recalculates, .fails = Fails::UnlessFloat,
   .reducer = {zero_of, kernel::fold_number}, .folds = Add, .is_pairwise = true},

  {.function = Count, .role = FunctionRole::Reducer, .id = "agg.count", .names = "count",
   .takes = "any values", .summary = "The number of positions",
   .parameters = {Anything}, .result = rule::always<TypeKind::Integer>,
   .strictness = Strictness::None, .on_null = OnNull::Accepted, .fails = Fails::Never,
   .reducer = {zero_of, kernel::count},
   .javascript = {"$0 + 1"}, .ruby = {"$0 + 1"}},

  {.function = Min, .role = FunctionRole::Reducer, .id = "agg.min", .names = "min",
   .takes = "numbers or strings", .summary = "The smallest, skipping null",
   .parameters = {NumberOrString}, .result = rule::first,
   .exactness = ExactnessRule::PassesArguments,
   .on_null = OnNull::Accepted, .gives = Gives::Argument, .fails = Fails::AsDecimal,
   .reducer = {kernel::start_null, kernel::keep_extreme}, .is_pairwise = true},

  {.function = Max, .role = FunctionRole::Reducer, .id = "agg.max", .names = "max",
   .takes = "numbers or strings", .summary = "The greatest, skipping null",
   .parameters = {NumberOrString}, .result = rule::first,
   .exactness = ExactnessRule::PassesArguments,
   .on_null = OnNull::Accepted, .gives = Gives::Argument, .fails = Fails::AsDecimal,
   .reducer = {kernel::start_null, kernel::keep_extreme}, .is_pairwise = true},

  {.function = Any, .role = FunctionRole::Reducer, .id = "agg.any", .names = "any any?",
   .takes = "booleans", .summary = "Whether one holds",
   .parameters = {Boolean}, .result = rule::always<TypeKind::Boolean>,
   .on_null = OnNull::Accepted, .fails = Fails::Never,
   .reducer = {zero_of, kernel::fold_boolean}, .folds = Or, .is_pairwise = true},

  {.function = All, .role = FunctionRole::Reducer, .id = "agg.all", .names = "all all?",
   .takes = "booleans", .summary = "Whether all hold",
   .parameters = {Boolean}, .result = rule::always<TypeKind::Boolean>,
   .on_null = OnNull::Accepted, .fails = Fails::Never,
   .reducer = {kernel::start_true, kernel::fold_boolean}, .folds = And, .is_pairwise = true},

  {.function = Join, .role = FunctionRole::Reducer, .id = "agg.join", .names = "join",
   .takes = "strings", .summary = "All of them, joined",
   .parameters = {String}, .result = rule::always<TypeKind::String>,
   .reducer = {zero_of, kernel::append_text, kernel::joined_text}, .is_pairwise = true,
   .javascript = {"$0 + $1"}, .ruby = {"$0.concat($1)"}},

  // Expansions have no kernel: core/sema/resolve/normalise.cpp writes them out.
  {.function = Mean, .role = FunctionRole::Expansion, .id = "agg.mean", .names = "mean avg",
   .takes = "numbers", .summary = "The sum divided by the count",
   .parameters = {Anything}},

  {.function = SumIf, .role = FunctionRole::Expansion, .id = "agg.sum_if", .names = "sum_if",
   .takes = "numbers and a condition",
   .summary = "The sum of those for which the condition holds",
   .parameters = {Anything, Anything}},

  {.function = MeanIf, .role = FunctionRole::Expansion, .id = "agg.mean_if",
   .names = "mean_if avg_if",
   .takes = "numbers and a condition",
   .summary = "The mean of those for which the condition holds",
   .parameters = {Anything, Anything}},

  {.function = CountIf, .role = FunctionRole::Expansion, .id = "agg.count_if", .names = "count_if",
   .takes = "values and a value to match",
   .summary = "How many equal the match; for a condition, match `true`",
   .parameters = {Anything, Anything}},

  // Functions of positions have no kernel: core/sema/check/stamp.cpp gives them their axes.
  {.function = Shift, .role = FunctionRole::Position, .id = "shift", .names = "shift",
   .takes = kMovable, .summary = "The value so many positions earlier; zero beyond the ends",
   .parameters = {Anything, Anything}},

  {.function = Roll, .role = FunctionRole::Position, .id = "roll", .names = "roll",
   .takes = kMovable, .summary = "The value so many positions earlier, wrapping round",
   .parameters = {Anything, Anything}},

  {.function = Cross, .role = FunctionRole::Position, .id = "cross", .names = "cross",
   .takes = "a value with an axis",
   .summary = "The value along a second axis over the same array",
   .parameters = {Anything}},

  {.function = Outer, .role = FunctionRole::Position, .id = "outer", .names = "outer",
   .takes = "a value with an axis",
   .summary = "The value along a free axis, to pair it with another array",
   .parameters = {Anything}},

  {.function = Index, .role = FunctionRole::Position, .id = "index", .names = "index",
   .takes = "the name of an index", .summary = "The position in that array, from 0",
   .parameters = {Anything}},

  // Rows without an enumerator go here.
});
// clang-format on

/// The rows, each with its number and its arity.
constexpr auto kFunctions = [] {
  auto rows = kRows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].function == FunctionInfo::kNoEnumerator)
      rows[i].function = static_cast<Function>(i);
    for (const Parameter parameter : rows[i].parameters)
      rows[i].arity += parameter == None ? 0U : 1U;
  }
  return rows;
}();

constexpr bool rows_follow_the_enum() {
  for (std::size_t i = 0; i < kFunctions.size(); ++i)
    if (kFunctions[i].function != static_cast<Function>(i)) return false;
  return kRows[static_cast<std::size_t>(Index)].function == Index;
}
static_assert(rows_follow_the_enum(), "each enumerator needs one row, in the order of the enum");
static_assert(kFunctions.size() <= static_cast<std::size_t>(FunctionInfo::kNoEnumerator));
static_assert(std::ranges::none_of(kFunctions,
                                   [](const FunctionInfo& row) {
                                     return row.promotes && row.on_null != OnNull::Fails;
                                   }),
              "null cannot be promoted");

// A row is not enough for these roles.
constexpr auto count_of(FunctionRole role) {
  return std::ranges::count(kFunctions, role, &FunctionInfo::role);
}
static_assert(count_of(FunctionRole::Expansion) == 4,
              "write a new expansion out in core/sema/resolve/normalise.cpp");
static_assert(count_of(FunctionRole::Position) == 5,
              "give a new function of positions its axes in core/sema/check/stamp.cpp");

}  // namespace
}  // namespace function_table

std::span<const FunctionInfo> functions() { return function_table::kFunctions; }

const FunctionInfo& info(Function function) {
  return function_table::kFunctions[static_cast<std::size_t>(function)];
}

}  // namespace kumiko
