#include "core/emit/script/functions.hpp"

#include <array>

#include "core/base/diagnostic.hpp"
#include "core/kernels/accumulator.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/convert.hpp"

namespace kumiko::emit::script {
namespace {

using Kind = TypeKind;
using Arguments = std::span<const Operand>;

[[noreturn]] void no_spelling(Function function) {
  throw InternalError(fill("JavaScript and Ruby have no spelling for $0", {info(function).id}));
}

std::string_view symbol_of(Function function) {
  switch (function) {
    case Function::Add: return "+";
    case Function::Sub: return "-";
    case Function::Mul: return "*";
    case Function::Div: return "/";
    case Function::Mod: return "%";
    case Function::Min:
    case Function::Lt: return "<";
    case Function::Lte: return "<=";
    case Function::Max:
    case Function::Gt: return ">";
    case Function::Gte: return ">=";
    default: no_spelling(function);
  }
}

std::string infix(const std::string& a, Function function, const std::string& b) {
  return fill("$0 $1 $2", {a, symbol_of(function), b});
}

bool is_float(const Operand& operand, double value) {
  return operand.literal && operand.literal->is(ValueKind::Float) &&
         operand.literal->as_float() == value;
}

bool may_be_nan(const Operand& operand) {
  if (operand.kind != Kind::Float && operand.kind != Kind::Any) return false;
  return !operand.literal || !equal(*operand.literal, *operand.literal);
}

void refuse_zero_divisor(StepBuilder& step, const Operand& divisor) {
  const bool may_be_zero = divisor.kind == Kind::Integer ? divisor.range.has_zero()
                                                         : !divisor.literal || is_float(divisor, 0);
  if (may_be_zero)
    step.refuse_because(step.say(step.dialect().same, {divisor.text, "0"}), "modulo by zero");
}

std::string integer_arithmetic(StepBuilder& step, Function function, const Operand& a,
                               const Operand& b) {
  const Dialect& dialect = step.dialect();
  Operand& result = step.result();
  result.range = range_of(function, a.range, b.range);
  const bool has_negative = a.range.low < 0 || b.range.low < 0;
  if (function == Function::Pow) return step.risk(dialect.integer_power, {a.text, b.text});
  if (function == Function::Mod) {
    refuse_zero_divisor(step, b);
    if (b.shortfall == 0) result.position_in = b.length_of;
    return step.say(has_negative ? dialect.integer_modulo : "$0 % $1", {a.text, b.text});
  }
  if (function == Function::Sub && a.shortfall == 0 && b.range.low == 1 && b.range.high == 1) {
    result.length_of = a.length_of;
    result.shortfall = 1;
  }
  const bool is_abs = function == Function::Abs;
  const std::string text =
      is_abs ? step.say(dialect.abs, {a.text}) : infix(a.text, function, b.text);
  if (!result.range.is_exact() && !(is_abs && dialect.has_only_doubles))
    step.refuse(step.say(dialect.is_too_large, {text}), step.say(dialect.overflow, {}));
  // Adding 0 turns the -0 of `-3 * 0` into 0.
  const bool may_be_minus_zero =
      dialect.has_only_doubles && function == Function::Mul &&
      ((a.range.low < 0 && b.range.has_zero()) || (b.range.low < 0 && a.range.has_zero()));
  return may_be_minus_zero ? text + " + 0" : text;
}

std::string float_arithmetic(StepBuilder& step, Function function, const Operand& a,
                             const Operand& b) {
  const Dialect& dialect = step.dialect();
  switch (function) {
    case Function::Mod:
      refuse_zero_divisor(step, b);
      return step.say(dialect.float_modulo, {a.text, b.text});
    case Function::Pow:
      return step.say(is_float(b, 2) ? "$0 * $0" : dialect.float_power, {a.text, b.text});
    case Function::Abs: return step.say(dialect.abs, {a.text});
    case Function::Sqrt: return step.say(dialect.sqrt, {a.text});
    case Function::Log: return step.say(dialect.log, {a.text});
    case Function::Exp:
    case Function::Sin:
    case Function::Cos:
    case Function::Tanh: return step.say("Math.$0($1)", {name_of(function), a.text});
    default: return infix(a.text, function, b.text);
  }
}

std::string decimal_arithmetic(StepBuilder& step, Function function, const std::string& a,
                               const std::string& b) {
  const Dialect& dialect = step.dialect();
  switch (function) {
    case Function::Add: return step.risk(dialect.decimal_add, {a, b});
    case Function::Sub: return step.risk(dialect.decimal_subtract, {a, b});
    case Function::Mul: return step.risk(dialect.decimal_multiply, {a, b});
    case Function::Div: return step.risk(dialect.decimal_divide, {a, b});
    case Function::Mod: return step.risk(dialect.decimal_modulo, {a, b});
    case Function::Pow: return step.risk(dialect.decimal_power, {a, b});
    case Function::Abs: return step.risk(dialect.decimal_abs, {a});
    case Function::Average:
      step.result().may.null = true;
      return step.risk(dialect.decimal_average, {a, b});
    default: no_spelling(function);
  }
}

std::string arithmetic(StepBuilder& step, Function function, Arguments arguments) {
  const Kind kind = step.result().kind;
  if (function == Function::Mul && kind == Kind::String) {
    for (const Operand& argument : arguments) step.require(argument);
    return step.risk("repeat($0, $1, $w)", {arguments[0].text, arguments[1].text});
  }
  const bool has_whole_exponent = function == Function::Pow && kind == Kind::Decimal;
  const Operand a = step.number(arguments.front(), kind);
  const Operand b = step.number(arguments.back(), has_whole_exponent ? Kind::Integer : kind);
  if (kind == Kind::Integer) return integer_arithmetic(step, function, a, b);
  if (kind == Kind::Decimal) return decimal_arithmetic(step, function, a.text, b.text);
  return float_arithmetic(step, function, a, b);
}

std::string clamp(StepBuilder& step, Arguments arguments) {
  Operand& result = step.result();
  const Operand value = step.number(arguments[0], result.kind);
  const Operand low = step.number(arguments[1], result.kind);
  const Operand high = step.number(arguments[2], result.kind);
  if (result.kind == Kind::Decimal)
    return step.risk(step.dialect().decimal_clamp, {value.text, low.text, high.text});

  const bool are_in_order = low.literal && high.literal
                                ? !std::is_gt(compare(*low.literal, *high.literal))
                                : result.kind == Kind::Integer && low.range.high <= high.range.low;
  if (!are_in_order)
    step.refuse(infix(low.text, Function::Gt, high.text),
                step.say(step.dialect().run_error,
                         {step.say(R"($f + " got a lower bound above its upper bound")", {})}));
  if (result.kind == Kind::Integer) {
    result.range = {low.range.low, high.range.high};
    if (low.range.low >= 0 && high.shortfall == 1) result.position_in = high.length_of;
  }
  std::string text;
  for (const Operand* bound : {&low, &high})
    if (may_be_nan(*bound))
      text += step.say(step.dialect().different, {bound->text, bound->text}) + " ? " + bound->text +
              " : ";
  return text + step.say("$0 < $1 ? $1 : $0 > $2 ? $2 : $0", {value.text, low.text, high.text});
}

std::string in_order(const StepBuilder& step, Kind kind, const std::string& a,
                     const std::string& b) {
  const Dialect& dialect = step.dialect();
  const Phrase by_helper = kind == Kind::Decimal  ? dialect.compare_numbers
                           : kind == Kind::String ? dialect.compare_strings
                                                  : "";
  if (by_helper.empty()) return infix(a, step.function(), b);
  return infix(step.say(by_helper, {a, b}), step.function(), "0");
}

/// An integer that the language cannot hold can still be compared, as a number of another kind.
Operand comparable(const StepBuilder& step, const Operand& operand, const Operand& other) {
  if (!operand.literal || !is_beyond(step.dialect(), *operand.literal)) return operand;
  const Value wide =
      convert(*operand.literal, other.kind == Kind::Decimal ? Kind::Decimal : Kind::Float, {});
  const bool is_same_order =
      equal(wide, *operand.literal) || (other.kind == Kind::Integer && !other.literal);
  return is_same_order ? literal_operand(step.dialect(), wide) : operand;
}

std::string comparison(StepBuilder& step, Arguments arguments) {
  const Operand a = comparable(step, arguments[0], arguments[1]);
  const Operand b = comparable(step, arguments[1], arguments[0]);
  const bool is_equal = step.function() == Function::Eq;
  if (!is_equal && step.function() != Function::Neq) {
    step.require(a);
    step.require(b);
    return in_order(step, std::max(a.kind, b.kind), a.text, b.text);
  }
  step.refuse_failed_members(a);
  step.refuse_failed_members(b);
  const auto is_simple = [](Kind kind) { return kind <= Kind::Boolean && kind != Kind::Decimal; };
  if (is_simple(a.kind) && is_simple(b.kind))
    return step.say(is_equal ? step.dialect().same : step.dialect().different, {a.text, b.text});
  return step.say(is_equal ? "equal($0, $1)" : "!equal($0, $1)", {a.text, b.text});
}

std::string logic(StepBuilder& step, Arguments arguments) {
  step.refuse_failure(arguments[0]);
  if (step.function() == Function::Not) return "!" + arguments[0].text;
  // A failure on the right is the result only if the left lets it through.
  step.result().may.failure = arguments[1].may.failure;
  return step.say(step.function() == Function::And ? "$0 && $1" : "$0 || $1",
                  {step.truth(arguments[0]), step.truth(arguments[1])});
}

std::string select(StepBuilder& step, Arguments arguments) {
  step.refuse_failure(arguments[0]);
  Operand& result = step.result();
  const Operand a = step.widened(arguments[1], result.kind);
  const Operand b = step.widened(arguments[2], result.kind);
  result.may.add(a.may);
  result.may.add(b.may);
  result.range = either(a.range, b.range);
  if (a.may.null != b.may.null) result.null_source = (a.may.null ? a : b).null_source;
  return step.say("$0 ? $1 : $2", {arguments[0].text, a.text, b.text});
}

std::string text_of(StepBuilder& step, const Operand& value) {
  const Dialect& dialect = step.dialect();
  if (value.literal) {
    const Value text = to_string(*value.literal, {});
    if (text.is(ValueKind::String)) return dialect.quoted(text.as_string());
  }
  step.refuse_failure(value);
  switch (value.kind) {
    case Kind::Any:
    case Kind::Decimal: return step.risk(dialect.to_text, {value.text});
    case Kind::Float: return step.say(dialect.float_text, {value.text});
    default:
      if (value.kind == Kind::String && !value.may.null) return value.text;
      return step.say(dialect.simple_text, {value.text});
  }
}

std::string to_number(StepBuilder& step, const Operand& value) {
  const Dialect& dialect = step.dialect();
  const Kind kind = step.result().kind;
  // Only the conversion of an integer, and that of a number to a float, cannot fail.
  if (value.kind <= Kind::Integer || (kind == Kind::Float && value.kind <= Kind::Decimal))
    return step.number(value, kind).text;
  step.require(value);
  if (kind == Kind::Decimal) return step.risk(dialect.to_decimal, {value.text});
  return step.risk(kind == Kind::Integer ? dialect.to_integer : dialect.to_float, {value.text});
}

std::string look_inside(StepBuilder& step, Arguments arguments) {
  const Dialect& dialect = step.dialect();
  for (const Operand& argument : arguments) step.require(argument);
  const Operand& whole = arguments.front();
  Operand& result = step.result();
  switch (step.function()) {
    case Function::Upcase: return step.say(dialect.upcase, {whole.text});
    case Function::Downcase: return step.say(dialect.downcase, {whole.text});
    case Function::Length:
      result.range = Range::count();
      return step.say(dialect.string_length, {whole.text});
    case Function::ArraySize:
      result.range = Range::count();
      result.length_of = whole.reg;
      return step.say(dialect.length, {whole.text});
    case Function::At:
    case Function::Fetch:
      result.may = doubts_about_member(whole, result.kind);
      return step.say(step.function() == Function::At ? dialect.at : dialect.fetch,
                      {whole.text, arguments.back().text});
    default: no_spelling(step.function());
  }
}

/// It has no `default`, so that a new function does not compile until it is spelt here.
std::string expression(StepBuilder& step, Arguments arguments) {
  switch (step.function()) {
    case Function::Add:
    case Function::Sub:
    case Function::Mul:
    case Function::Div:
    case Function::Mod:
    case Function::Pow:
    case Function::Abs:
    case Function::Sqrt:
    case Function::Exp:
    case Function::Log:
    case Function::Sin:
    case Function::Cos:
    case Function::Tanh:
    case Function::Average: return arithmetic(step, step.function(), arguments);
    case Function::Clamp: return clamp(step, arguments);
    case Function::Lt:
    case Function::Lte:
    case Function::Gt:
    case Function::Gte:
    case Function::Eq:
    case Function::Neq: return comparison(step, arguments);
    case Function::And:
    case Function::Or:
    case Function::Not: return logic(step, arguments);
    case Function::Select: return select(step, arguments);
    case Function::Concat: {
      const std::string first = text_of(step, arguments[0]);
      return infix(first, Function::Add, text_of(step, arguments[1]));
    }
    case Function::ToString: return text_of(step, arguments[0]);
    case Function::ToInteger:
    case Function::ToFloat:
    case Function::ToDecimal: return to_number(step, arguments[0]);
    case Function::Convert: {
      const Operand wide = step.widened(arguments[0], step.result().kind);
      step.result().may = wide.may;
      step.result().range = wide.range;
      step.result().null_source = wide.null_source;
      return wide.text;
    }
    case Function::IsFinite:
      step.refuse_failure(arguments[0]);
      return step.say(step.dialect().is_finite, {arguments[0].text});
    case Function::Upcase:
    case Function::Downcase:
    case Function::Length:
    case Function::ArraySize:
    case Function::At:
    case Function::Fetch: return look_inside(step, arguments);
    // `reduction_step` spells the reducers, and the rest never reach LIR.
    case Function::Sum:
    case Function::Count:
    case Function::Min:
    case Function::Max:
    case Function::Any:
    case Function::All:
    case Function::Join:
    case Function::Mean:
    case Function::SumIf:
    case Function::MeanIf:
    case Function::CountIf:
    case Function::Shift:
    case Function::Roll:
    case Function::Cross:
    case Function::Outer:
    case Function::Index: break;
  }
  no_spelling(step.function());
}

std::string extreme(StepBuilder& step, const Operand& best, const Operand& candidate) {
  const Dialect& dialect = step.dialect();
  const Kind kind = step.result().kind;
  const bool is_literal_integer = candidate.literal && candidate.kind == Kind::Integer;
  // Only the winner has to become a decimal: an infinity that loses is no error.
  const Operand value =
      kind == Kind::Decimal && !is_literal_integer ? candidate : step.widened(candidate, kind);
  if (value.may.failure) step.refuse_failure(candidate);
  step.result().may.null = best.may.null && value.may.null;
  if (best.kind == Kind::Null) return value.text;

  std::string wins = in_order(step, kind, value.text, best.text);
  if (best.may.null) wins.insert(0, step.say(dialect.is_null, {best.text}) + " || ");
  if (may_be_nan(value) && candidate.kind != Kind::Integer && kind >= Kind::Float &&
      kind <= Kind::Decimal) {
    const std::string itself = step.say(dialect.compare_numbers, {value.text, value.text});
    wins +=
        " || " + (kind == Kind::Decimal ? step.say(dialect.different, {itself, "0"})
                                        : step.say(dialect.different, {value.text, value.text}));
  }
  std::string choice = step.say("$0 ? $1 : $2", {wins, value.text, best.text});
  if (!value.may.null) return choice;
  return step.say("$0 ? $1 : $2", {step.say(dialect.is_null, {candidate.text}), best.text, choice});
}

}  // namespace

Doubts doubts_about_member(const Operand& container, TypeKind kind) {
  const bool may_nest = kind > Kind::Boolean;
  return {.null = true,
          .failure = container.may.failed_member,
          .failed_member = may_nest && container.may.failed_member,
          .wrapped = kind == Kind::Decimal || (may_nest && container.may.wrapped)};
}

Step call(StepBuilder builder, std::span<const Operand> arguments) {
  std::string text = expression(builder, arguments);
  return builder.finish(std::move(text));
}

Step reduction_start(StepBuilder builder) {
  const Function reducer = builder.function();
  const Value start = Accumulator(reducer, builder.result().kind, {}).result();
  builder.result().may.null = start.is(ValueKind::Null);
  if (reducer == Function::Count) builder.result().range = Range::count();
  return builder.finish(reducer == Function::Join ? std::string(builder.dialect().empty_buffer)
                                                  : literal_operand(builder.dialect(), start).text);
}

Step reduction_step(StepBuilder builder, const Operand& state, const Operand& value) {
  std::string text;
  switch (builder.function()) {
    case Function::Count: text = state.text + " + 1"; break;
    case Function::Sum: text = arithmetic(builder, Function::Add, std::array{state, value}); break;
    case Function::Join:
      builder.require(value);
      text = builder.say(builder.dialect().append, {state.text, value.text});
      break;
    case Function::Any:
    case Function::All:
      builder.refuse_failure(value);
      text = builder.say(builder.function() == Function::All ? "$0 && $1" : "$0 || $1",
                         {state.text, builder.truth(value)});
      break;
    case Function::Min:
    case Function::Max: text = extreme(builder, state, value); break;
    default: no_spelling(builder.function());
  }
  return builder.finish(std::move(text));
}

}  // namespace kumiko::emit::script
