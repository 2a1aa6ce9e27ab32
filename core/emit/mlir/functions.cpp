#include "core/emit/mlir/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/kernels/accumulator.hpp"
#include "core/kernels/compare.hpp"

namespace kumiko::emit::mlir {
namespace {

/// A function whose row has no MLIR spelling is refused, like anything else that MLIR cannot hold.
[[noreturn]] void no_spelling(Function function) {
  throw Unsupported(fmt::format("`{}`", name_of(function)));
}

std::string_view spell(Function function, Shape shape) {
  const MlirSpelling& spelling = info(function).mlir;
  const std::string_view op = shape == Shape::Integer ? spelling.on_integers : spelling.on_floats;
  if (op.empty()) no_spelling(function);
  return op;
}

Operand boolean(Name value, Name failed) {
  return {.shape = Shape::Boolean, .name = std::move(value), .failed = std::move(failed)};
}

/// Whether the integer is a constant that a float holds exactly.
bool is_small(const Operand& integer) {
  constexpr std::int64_t kExact = std::int64_t{1} << 53;
  const Operand::Facts& facts = integer.facts;
  return facts.constant && *facts.constant >= -kExact && *facts.constant <= kExact;
}

constexpr std::string_view kPower = R"(// Squares and multiplies, once for each bit of the exponent.
func.func private @power(%base: i64, %exponent: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c63 = arith.constant 63 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %end:3 = scf.for %bit = %c0 to %c63 step %c1 iter_args(%product = %one, %square = %base, %rest = %exponent) -> (i64, i64, i64) {
    %is_odd = arith.trunci %rest : i64 to i1
    %factor = arith.select %is_odd, %square, %one : i64
    %next_product = arith.muli %product, %factor : i64
    %next_square = arith.muli %square, %square : i64
    %next_rest = arith.divsi %rest, %two : i64
    scf.yield %next_product, %next_square, %next_rest : i64, i64, i64
  }
  return %end#0 : i64
})";

constexpr std::string_view kDifference =
    R"(// Has the sign of a - b, also where no float holds a exactly.
func.func private @difference(%a: i64, %b: f64) -> f64 {
  %limit = arith.constant 9223372036854775808.0 : f64
  %below = arith.constant -1.0 : f64
  %rounded = arith.sitofp %a : i64 to f64
  %rough = arith.subf %rounded, %b : f64
  %is_close = arith.cmpf oeq, %rounded, %b : f64
  %fits = arith.cmpf olt, %b, %limit : f64
  %whole = arith.fptosi %b : f64 to i64
  %gap = arith.subi %a, %whole : i64
  %exact = arith.sitofp %gap : i64 to f64
  %close = arith.select %fits, %exact, %below : f64
  %result = arith.select %is_close, %close, %rough : f64
  return %result : f64
})";

constexpr std::string_view kWrapped =
    R"(// Wrapping moves a result by a multiple of 2^64, which is far more than a float's estimate of it is off by.
func.func private @has_wrapped(%result: i64, %estimate: f64) -> i1 {
  %limit = arith.constant 9223372036854775808.0 : f64
  %rounded = arith.sitofp %result : i64 to f64
  %gap = arith.subf %rounded, %estimate : f64
  %distance = math.absf %gap : f64
  %is_far = arith.cmpf oge, %distance, %limit : f64
  return %is_far : i1
})";

/// A bound like `Facts::bits` on the exact result of integer arithmetic, which may not fit.
int bits_of_result(Function function, const Operand& a, const Operand& b) {
  switch (function) {
    case Function::Add:
    case Function::Sub: return std::max(a.facts.bits, b.facts.bits) + 1;
    case Function::Mul: return a.facts.bits + b.facts.bits;
    case Function::Abs: return a.facts.bits;
    case Function::Pow: return b.facts.constant == 2 ? 2 * a.facts.bits : 64;
    default: return 64;
  }
}

}  // namespace

void write_helpers(Listing& listing, const std::unordered_set<Name>& used) {
  if (used.contains("@power")) add_lines(listing, 0, kPower);
  if (used.contains("@difference")) add_lines(listing, 0, kDifference);
  if (used.contains("@has_wrapped")) add_lines(listing, 0, kWrapped);
}

Operand Functions::apply(Function function, const Type& type, std::span<const Operand> arguments) {
  const Operand& first = arguments.front();
  const Operand& last = arguments.back();
  switch (function) {
    case Function::Lt:
    case Function::Lte:
    case Function::Gt:
    case Function::Gte: {
      Name answer = compare_numbers(function, first, last);
      return boolean(std::move(answer), refuses(function, arguments));
    }
    case Function::Eq:
    case Function::Neq: {
      const Name same = equal(first, last);
      Name answer = function == Function::Eq ? same : body_.negation(same);
      return boolean(std::move(answer), refuses(function, arguments));
    }
    case Function::And:
    case Function::Or: return logic(function, first, last);
    case Function::Not: {
      Name answer = body_.negation(truth(body_, first));
      return boolean(std::move(answer), refuses(function, arguments));
    }
    case Function::Select: {
      const Name condition = truth(body_, first);
      const Operand a = convert(body_, arguments[1], type);
      Operand chosen = choose(body_, condition, a, convert(body_, last, type));
      chosen.failed = body_.either(refuses(function, arguments), chosen.failed);
      return chosen;
    }
    case Function::Convert: return convert(body_, first, type);
    // It comes only before a comparison in decimals.
    case Function::IsFinite: throw Unsupported(describe(TypeKind::Decimal));
    case Function::ToInteger:
    case Function::ToFloat: return to_number(function, scalar_shape(type), first);
    case Function::At: return at(first, last, type);
    case Function::ArraySize:
      if (first.is(Shape::Input)) return input_.length(body_, first);
      return {.shape = Shape::Integer,
              .name = body_.integer(std::ssize(first.members)),
              .failed = refuses(function, arguments)};
    default: {
      const Shape shape = scalar_shape(type);
      if (!info(function).promotes) no_spelling(function);
      return arithmetic(function, shape, arguments);
    }
  }
}

Name Functions::flag_of(const Operand& operand, const lir::Outcomes& outcomes) {
  Name flag = outcomes.failure ? operand.failed : kFalse;
  if (outcomes.failed_member) flag = holds_failure(body_, operand);
  return outcomes.null ? body_.either(flag, operand.null) : flag;
}

Name Functions::refuses(Function function, std::span<const Operand> arguments) {
  Name any = kFalse;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    any = body_.either(any, flag_of(arguments[i], lir::refused_by(function, i)));
  return any;
}

bool Functions::has_element(const Name& array) const {
  return std::ranges::find(looped_over_, array) != looped_over_.end();
}

Operand Functions::arithmetic(Function function, Shape shape, std::span<const Operand> arguments) {
  std::vector<Operand> numbers;
  for (const Operand& argument : arguments) numbers.push_back(as_scalar(body_, argument, shape));
  const Operand& a = numbers.front();
  const Operand& b = numbers.back();
  Operand result{.shape = shape, .failed = refuses(function, arguments)};
  if (function == Function::Mod) {
    modulo(result, a, b);
  } else if (function == Function::Clamp) {
    clamp(result, numbers);
  } else {
    // A single op has no flags, and overflow is the only failure that is added to it here.
    if (info(function).gives != Gives::NewValue ||
        lir::may_fail_by_itself(function, TypeKind::Float))
      no_spelling(function);
    result.name = calculate(function, a, b);
    if (shape == Shape::Integer && lir::may_fail_by_itself(function, TypeKind::Integer))
      flag_overflow(result, function, a, b);
  }
  if (function == Function::Pow && shape == Shape::Integer && b.facts.constant.value_or(-1) < 0)
    result.failed =
        body_.either(result.failed, body_.compare("slt", b.name, body_.integer(0), "i64"));
  if (function == Function::Sub && b.facts.constant == 1) result.facts.last_of = a.facts.length_of;
  return result;
}

/// On integers, this wraps around. A function of one argument ignores `b`.
Name Functions::calculate(Function function, const Operand& a, const Operand& b) {
  if (function == Function::Pow) return power(a, b);
  if (info(function).arity == 1)
    return body_.pure(fmt::format("{} {} : {}", spell(function, a.shape), a.name, a.type()));
  return body_.binary(spell(function, a.shape), a.name, b.name, a.type());
}

/// Does the same calculation in floats, which do not wrap around, and compares the two.
void Functions::flag_overflow(Operand& result, Function function, const Operand& a,
                              const Operand& b) {
  if (const int bits = bits_of_result(function, a, b); bits < 63) {
    result.facts.bits = bits;
    return;
  }
  const Operand real_a = convert(body_, a, TypeKind::Float);
  const Name estimate = calculate(function, real_a, convert(body_, b, TypeKind::Float));
  const Name has_wrapped = body_.pure(
      fmt::format("func.call @has_wrapped({}, {}) : (i64, f64) -> i1", result.name, estimate));
  result.failed = body_.either(result.failed, has_wrapped);
}

/// MLIR's remainder has the sign of `a`, and Kumi's the sign of `b`.
void Functions::modulo(Operand& result, const Operand& a, const Operand& b) {
  const std::string_view type = a.type();
  const Name zero = body_.zero(type);
  const bool is_positive = b.facts.constant > 0 || has_element(b.facts.length_of);
  const Name by_zero =
      is_positive ? kFalse : body_.compare(spell(Function::Eq, a.shape), b.name, zero, type);
  Name rest;
  if (a.is(Shape::Float)) {
    rest = body_.binary("arith.remf", a.name, b.name, type);
  } else {
    // `remsi` may trap on 0 and -1. The remainder by -1 is that by 1.
    const Name traps =
        is_positive ? kFalse
                    : body_.either(by_zero, body_.compare("eq", b.name, body_.integer(-1), type));
    rest = body_.binary("arith.remsi", a.name, body_.choose(traps, body_.integer(1), b.name, type),
                        type);
  }
  const std::string_view less = spell(Function::Lt, a.shape);
  Name has_wrong_sign = body_.compare(less, rest, zero, type);
  if (!is_positive) {
    const Name is_above = body_.compare(less, zero, rest, type);
    has_wrong_sign =
        body_.choose(body_.compare(less, b.name, zero, type), is_above, has_wrong_sign, "i1");
  }
  const Name moved = body_.binary(spell(Function::Add, a.shape), rest, b.name, type);
  result.name = body_.choose(has_wrong_sign, moved, rest, type);
  if (a.is(Shape::Float)) result.name = body_.binary("math.copysign", result.name, b.name, type);
  result.failed = body_.either(result.failed, by_zero);
  result.facts.bits = b.facts.bits;
  if (is_positive) result.facts.inside = b.facts.length_of;
}

Name Functions::power(const Operand& a, const Operand& b) {
  if (b.facts.constant == 2 || b.name == body_.floating(2)) return calculate(Function::Mul, a, a);
  if (a.is(Shape::Float)) return body_.binary("math.powf", a.name, b.name, "f64");
  return body_.pure(fmt::format("func.call @power({}, {}) : (i64, i64) -> i64", a.name, b.name));
}

void Functions::clamp(Operand& result, std::span<const Operand> arguments) {
  const Operand& x = arguments[0];
  const Operand& low = arguments[1];
  const Operand& high = arguments[2];
  const bool is_position = low.facts.constant == 0 && has_element(high.facts.last_of);
  const bool is_ordered =
      is_position || (low.facts.constant && low.facts.constant <= high.facts.constant);
  if (!is_ordered)
    result.failed = body_.either(result.failed, compare_numbers(Function::Gt, low, high));
  if (is_position) result.facts.inside = high.facts.last_of;
  if (x.is(Shape::Integer)) {
    result.facts.bits = std::max(low.facts.bits, high.facts.bits);
    result.name = body_.binary("arith.minsi", body_.binary("arith.maxsi", x.name, low.name, "i64"),
                               high.name, "i64");
    return;
  }
  // Unlike `maximumf`, comparisons leave a zero its sign. A bound that is NaN gives NaN.
  result.name = x.name;
  for (const auto& [bound, beyond] : {std::pair{&low, Function::Lt}, {&high, Function::Gt}}) {
    const Name is_nan = body_.compare("uno", bound->name, bound->name, "f64");
    const Name is_beyond = body_.compare(spell(beyond, x.shape), result.name, bound->name, "f64");
    result.name = body_.choose(body_.either(is_beyond, is_nan), bound->name, result.name, "f64");
  }
}

Name Functions::compare_numbers(Function function, const Operand& a, const Operand& b) {
  if (a.is(Shape::Null) || b.is(Shape::Null)) return kFalse;
  if (a.shape == b.shape) return body_.compare(spell(function, a.shape), a.name, b.name, a.type());
  const std::string_view predicate = spell(function, Shape::Float);
  const bool integer_first = a.is(Shape::Integer);
  const Operand& integer = integer_first ? a : b;
  const Operand& real = integer_first ? b : a;
  Name for_integer = convert(body_, integer, TypeKind::Float).name;
  Name for_real = real.name;
  if (!is_small(integer)) {
    for_integer = body_.pure(
        fmt::format("func.call @difference({}, {}) : (i64, f64) -> f64", integer.name, real.name));
    for_real = body_.floating(0);
  }
  return integer_first ? body_.compare(predicate, for_integer, for_real, "f64")
                       : body_.compare(predicate, for_real, for_integer, "f64");
}

Name Functions::equal(const Operand& a, const Operand& b) {
  if (a.is(Shape::Input) || b.is(Shape::Input))
    throw Unsupported("a comparison with a whole array or hash of the input");
  Name same = kFalse;
  if (a.is_number() && b.is_number()) {
    same = compare_numbers(Function::Eq, a, b);
  } else if (a.is(Shape::Boolean) && b.is(Shape::Boolean)) {
    same = b.name == kTrue ? a.name : body_.compare("eq", a.name, b.name, "i1");
  } else if (a.shape == b.shape && a.members.size() == b.members.size()) {
    same = kTrue;
    for (std::size_t i = 0; i < a.members.size(); ++i) {
      const auto other =
          a.is(Shape::Hash)
              ? static_cast<std::size_t>(std::ranges::find(b.keys, a.keys[i]) - b.keys.begin())
              : i;
      same = body_.both(same,
                        other < b.members.size() ? equal(a.members[i], b.members[other]) : kFalse);
    }
  }
  const Name both_null = body_.both(a.null, b.null);
  return body_.choose(body_.either(a.null, b.null), both_null, same, "i1");
}

Operand Functions::logic(Function function, const Operand& a, const Operand& b) {
  const Name first = truth(body_, a);
  const Name second = truth(body_, b);
  Name answer = function == Function::And ? body_.both(first, second) : body_.either(first, second);
  const Name needs_second = function == Function::And ? first : body_.negation(first);
  const Name passed_on = body_.both(needs_second, b.failed);
  return boolean(std::move(answer), body_.either(refuses(function, std::array{a, b}), passed_on));
}

Operand Functions::to_number(Function function, Shape shape, const Operand& value) {
  Operand result{.shape = shape, .failed = refuses(function, std::array{value})};
  if (shape != Shape::Integer || !value.is(Shape::Float)) {
    result.name = as_scalar(body_, value, shape).name;
    return result;
  }
  const Name too_low = body_.compare("ult", value.name, body_.floating(-0x1p63), "f64");
  const Name too_high = body_.compare("oge", value.name, body_.floating(0x1p63), "f64");
  const Name unfit = body_.either(too_low, too_high);
  // Where it does not fit, `fptosi` gives poison, which must not spread.
  const Name cut = body_.cast("arith.fptosi", value.name, "f64", "i64");
  result.name = body_.choose(unfit, body_.integer(0), cut, "i64");
  result.failed = body_.either(result.failed, unfit);
  return result;
}

Operand Functions::at(const Operand& sequence, const Operand& index, const Type& type) {
  Operand position = as_scalar(body_, index, Shape::Integer);
  const Name length = apply(Function::ArraySize, TypeKind::Integer, std::array{sequence}).name;
  const std::optional<std::int64_t> constant = position.facts.constant;
  if (constant.value_or(-1) < 0 && position.facts.inside.empty()) {
    const Name from_end = body_.binary("arith.addi", position.name, length, "i64");
    position.name = body_.choose(body_.compare("slt", position.name, body_.integer(0), "i64"),
                                 from_end, position.name, "i64");
  }
  Operand member = null_operand();
  if (sequence.is(Shape::Input)) {
    member = convert(body_, input_.read(body_, input_.element(body_, sequence, position)), type);
  } else {
    const std::int64_t size = std::ssize(sequence.members);
    for (std::int64_t i = 0; i < size; ++i) {
      if (constant && *constant != i && *constant != i - size) continue;
      const Operand candidate = convert(body_, sequence.members[static_cast<std::size_t>(i)], type);
      const Name is_wanted =
          constant ? kTrue : body_.compare("eq", position.name, body_.integer(i), "i64");
      member = choose(body_, is_wanted, candidate, member);
    }
    member.null = body_.either(member.null, sequence.null);
  }
  member.failed = body_.either(member.failed, refuses(Function::At, std::array{sequence, index}));
  return member;
}

Operand Functions::start(Function reducer, const Type& type) {
  if (type.is(TypeKind::Null)) return as_scalar(body_, null_operand(), Shape::Integer);
  Operand accumulator{.shape = scalar_shape(type)};
  accumulator.name = body_.zero(accumulator.type());
  const Value start = Accumulator(reducer, type.kind(), {}).result();
  if (start.is(ValueKind::Null)) accumulator.null = kTrue;
  if (start.is_true()) accumulator.name = kTrue;
  if (start.is_number() && !kumiko::equal(start, Value::integer(0)))
    accumulator.name = start.is(ValueKind::Integer) ? body_.integer(start.as_integer())
                                                    : body_.floating(start.as_float());
  if (reducer == Function::Count) accumulator.facts.bits = kLengthBits;
  return accumulator;
}

void Functions::accumulate(Function reducer, Operand& accumulator, const Operand& value) {
  const std::string_view type = accumulator.type();
  if (reducer == Function::Count) {
    accumulator.name = body_.binary("arith.addi", accumulator.name, body_.integer(1), type);
    return;
  }
  const Operand next = as_scalar(body_, value, accumulator.shape);
  const std::optional<Function> folded = info(reducer).folds;
  Name failed = refuses(reducer, std::array{next});
  if (folded && info(*folded).promotes) {
    const Operand result =
        arithmetic(*folded, next.shape, std::array{Operand{next.shape, accumulator.name}, next});
    accumulator.name = result.name;
    failed = result.failed;
  } else if (reducer == Function::Any) {
    accumulator.name = body_.either(accumulator.name, truth(body_, next));
  } else if (reducer == Function::All) {
    accumulator.name = body_.both(accumulator.name, truth(body_, next));
  } else if (reducer == Function::Min || reducer == Function::Max) {
    Name wins =
        compare_numbers(reducer == Function::Min ? Function::Lt : Function::Gt, next, accumulator);
    if (next.is(Shape::Float))
      wins = body_.either(wins, body_.compare("uno", next.name, next.name, type));
    wins = body_.either(wins, accumulator.null);
    accumulator.name = body_.choose(body_.both(wins, body_.negation(next.null)), next.name,
                                    accumulator.name, type);
    accumulator.null = body_.both(accumulator.null, next.null);
  } else {
    no_spelling(reducer);
  }
  accumulator.failed = body_.either(accumulator.failed, failed);
}

Operand Functions::fold(Function reducer, const Type& type, const Operand& sequence) {
  Operand accumulator = start(reducer, type);
  for (const Operand& member : sequence.members) accumulate(reducer, accumulator, member);
  if (sequence.is(Shape::Input)) {
    Loop loop(body_, input_.range(body_, sequence), "i", false, {&accumulator});
    const Operand element{
        .shape = Shape::Input, .name = loop.position(), .field = input_.element_of(sequence.field)};
    accumulate(reducer, accumulator,
               reducer == Function::Count ? element : input_.read(body_, element));
    loop.close();
  }
  accumulator.failed =
      body_.either(accumulator.failed, flag_of(sequence, {.null = true, .failure = true}));
  return accumulator;
}

}  // namespace kumiko::emit::mlir
