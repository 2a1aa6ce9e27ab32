#include "core/engine/loops/lane_loops.hpp"

#include <cmath>
#include <optional>
#include <type_traits>

#include "core/base/limits.hpp"
#include "core/base/utf8.hpp"
#include "core/engine/storage/heap.hpp"
#include "core/kernels/arithmetic.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/number_text.hpp"
#include "core/kernels/unicode_case.hpp"

namespace kumiko::engine {
namespace {

using Integer = std::int64_t;
using Text = std::string_view;

template <class T>
T read(const Cell& cell) {
  if constexpr (std::is_same_v<T, Text>) {
    return string_in(cell);
  } else if constexpr (std::is_same_v<T, Decimal>) {
    return decimal_in(cell);
  } else {
    return std::bit_cast<T>(cell);
  }
}

// The cell for a result. Nothing means that the lane's guard failed.
std::optional<Cell> write(Heap&, Integer value) { return static_cast<Cell>(value); }
std::optional<Cell> write(Heap&, double value) { return std::bit_cast<Cell>(value); }
std::optional<Cell> write(Heap& heap, const Decimal& value) { return heap.decimal(value); }
std::optional<Cell> write(Heap& heap, const std::string& value) {
  if (value.size() > limits::kStringBytes) return std::nullopt;
  return heap.string(value);
}
template <class T>
std::optional<Cell> write(Heap& heap, const std::optional<T>& value) {
  return value ? write(heap, *value) : std::nullopt;
}

template <class Result, class A>
Result call(Result (*operation)(A), const Cell& a, const Cell&) {
  return operation(read<std::decay_t<A>>(a));
}
template <class Result, class A, class B>
Result call(Result (*operation)(A, B), const Cell& a, const Cell& b) {
  return operation(read<std::decay_t<A>>(a), read<std::decay_t<B>>(b));
}

template <auto kOperation>
bool each(const Batch& batch) {
  // Copies, because the compiler cannot tell that writing cells leaves the originals alone.
  const Batch local = batch;
  const Lanes a = *batch.a;
  const Lanes b = *batch.b;
  for (std::size_t lane = 0; lane < local.count; ++lane) {
    const auto cell = write(*local.heap, call(kOperation, a.cell(lane), b.cell(lane)));
    local.out[lane] = cell.value_or(0);
    if (!cell) local.failed_lanes->push_back(static_cast<std::uint32_t>(lane));
  }
  return true;
}

std::optional<Integer> multiply_integers(Integer a, Integer b) {
  // WebAssembly has no quick test for overflow, so the usual case avoids it.
  if (a == static_cast<std::int32_t>(a) && b == static_cast<std::int32_t>(b)) return a * b;
  if (__builtin_mul_overflow(a, b, &a)) return std::nullopt;
  return a;
}
template <class Number>
std::optional<Number> modulo(Number a, Number b) {
  if (b == 0) return std::nullopt;
  return floored_modulo(a, b);
}
std::optional<Integer> integer_power(Integer base, Integer exponent) {
  if (exponent < 0 || exponent > 64) return std::nullopt;
  std::optional<Integer> result = 1;
  for (; result && exponent > 0; --exponent) result = multiply_integers(*result, base);
  return result;
}
std::optional<Integer> cut_float(double value) {
  if (value >= -0x1p63 && value < 0x1p63) return static_cast<Integer>(value);
  return std::nullopt;
}

double exponential(double a) { return std::exp(a); }
double logarithm(double a) { return std::log(a); }
double sine(double a) { return std::sin(a); }
double cosine(double a) { return std::cos(a); }
double hyperbolic_tangent(double a) { return std::tanh(a); }

Integer finite_mask(double a) { return std::isfinite(a) ? static_cast<Integer>(kTrue) : 0; }

std::optional<Decimal> finite_decimal(const Decimal& value) {
  return value.is_infinite() ? std::nullopt : std::optional(value);
}
Decimal whole_decimal(Integer value) { return Decimal(value); }
std::optional<Integer> cut_decimal(const Decimal& value) { return value.to_integer(); }
std::optional<Decimal> divide_decimals(const Decimal& a, const Decimal& b) {
  return b.sign() == 0 ? std::nullopt : Decimal::divide(a, b);
}

std::string join(Text a, Text b) { return std::string(a).append(b); }
Integer length(Text text) { return static_cast<Integer>(utf8::length(text)); }
std::string integer_text(Integer value) { return std::to_string(value); }
std::optional<std::string> decimal_text(const Decimal& value) {
  return value.is_infinite() ? std::nullopt : std::optional(value.text());
}

template <class T>
std::partial_ordering order(const T& a, const T& b) {
  return a <=> b;
}
std::partial_ordering order(Integer a, double b) { return compare(a, b); }
std::partial_ordering order(double a, Integer b) { return 0 <=> compare(b, a); }

/// Gives the lanes where `a` is less, equal, greater or unordered the four bits of `answers`.
template <class A, class B>
bool compare_lanes(const Batch& batch, unsigned answers) {
  for (std::size_t lane = 0; lane < batch.count; ++lane) {
    const std::partial_ordering found =
        order(read<A>(batch.a->cell(lane)), read<B>(batch.b->cell(lane)));
    unsigned bit = std::is_lt(found) ? 8 : 1;
    if (std::is_gteq(found)) bit = std::is_eq(found) ? 4 : 2;
    batch.out[lane] = (answers & bit) != 0 ? kTrue : 0;
  }
  return true;
}

template <class A, class B>
Loop comparison(Function function) {
  switch (function) {
    case Function::Lt: return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b1000); };
    case Function::Lte:
      return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b1100); };
    case Function::Gt: return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b0010); };
    case Function::Gte:
      return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b0110); };
    case Function::Eq: return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b0100); };
    case Function::Neq:
      return [](const Batch& lanes) { return compare_lanes<A, B>(lanes, 0b1011); };
    default: return nullptr;
  }
}

Loop on_integers(Function function, Kind result) {
  switch (function) {
    case Function::Mul: return each<multiply_integers>;
    case Function::Mod: return each<modulo<Integer>>;
    case Function::Pow: return each<integer_power>;
    case Function::ToString: return each<integer_text>;
    case Function::Convert:
    case Function::ToDecimal: return result == Kind::Decimal ? each<whole_decimal> : nullptr;
    default: return nullptr;
  }
}

Loop on_floats(Function function) {
  switch (function) {
    case Function::Mod: return each<modulo<double>>;
    case Function::Pow: return each<float_power>;
    case Function::Exp: return each<exponential>;
    case Function::Log: return each<logarithm>;
    case Function::Sin: return each<sine>;
    case Function::Cos: return each<cosine>;
    case Function::Tanh: return each<hyperbolic_tangent>;
    case Function::ToInteger: return each<cut_float>;
    case Function::ToString: return each<float_text>;
    case Function::IsFinite: return each<finite_mask>;
    default: return nullptr;
  }
}

Loop on_decimals(Function function) {
  switch (function) {
    case Function::Add:
    case Function::Sum: return each<Decimal::add>;
    case Function::Sub: return each<Decimal::subtract>;
    case Function::Mul: return each<Decimal::multiply>;
    case Function::Div: return each<divide_decimals>;
    case Function::ToInteger: return each<cut_decimal>;
    case Function::ToDecimal: return each<finite_decimal>;
    case Function::ToString: return each<decimal_text>;
    default: return comparison<Decimal, Decimal>(function);
  }
}

Loop on_strings(Function function) {
  switch (function) {
    case Function::Concat:
    case Function::Join: return each<join>;
    case Function::Upcase: return each<upcase>;
    case Function::Downcase: return each<downcase>;
    case Function::Length: return each<length>;
    default: return comparison<Text, Text>(function);
  }
}

}  // namespace

Loop find_lane_loop(Function function, std::span<const Kind> operands, Kind result) {
  const Kind first = operands.front();
  const Kind last = operands.back();
  if (first == Kind::Integer && last == Kind::Float) return comparison<Integer, double>(function);
  if (first == Kind::Float && last == Kind::Integer) return comparison<double, Integer>(function);
  if (first != last) return nullptr;
  switch (first) {
    case Kind::Integer: return on_integers(function, result);
    case Kind::Float: return on_floats(function);
    case Kind::Decimal: return on_decimals(function);
    case Kind::String: return on_strings(function);
    default: return nullptr;
  }
}

bool position_loop(const Batch& batch) {
  for (std::size_t lane = 0; lane < batch.count; ++lane) {
    const Cell length = batch.b->cell(lane);
    Cell index = batch.c->cell(lane);
    if (static_cast<Integer>(index) < 0) index += length;
    batch.out[lane] = batch.a->cell(lane) + index;
    if (index >= length) batch.failed_lanes->push_back(static_cast<std::uint32_t>(lane));
  }
  return true;
}

bool sum_decimals(const Cell* values, std::size_t count, Cell& state) {
  std::optional<Decimal> sum = decimal_in(state);
  for (std::size_t i = 0; sum && i < count; ++i) sum = Decimal::add(*sum, decimal_in(values[i]));
  const std::optional<Cell> cell = sum ? short_decimal(*sum) : std::nullopt;
  state = cell.value_or(state);
  return cell.has_value();
}

}  // namespace kumiko::engine
