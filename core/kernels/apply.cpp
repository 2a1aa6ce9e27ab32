#include "core/kernels/apply.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "core/base/limits.hpp"
#include "core/base/utf8.hpp"
#include "core/kernels/arithmetic.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/run_error.hpp"
#include "core/kernels/unicode_case.hpp"

namespace kumiko {
namespace {

/// One application of a function to its arguments.
struct Call {
  Function function;
  TypeKind result;
  std::span<const Value> arguments;
  const Span& site;

  const Value& first() const { return arguments.front(); }
  const Value& last() const { return arguments.back(); }
  Value unusable(const Value& argument) const {
    return unusable_argument(function, argument, site);
  }
};

Value limited_string(std::string text, const Span& site) {
  if (text.size() > limits::kStringBytes) return string_size_fault(site);
  return Value::string(std::move(text));
}

Value limited_container(Value container, const Span& site) {
  if (container.depth() > limits::kNesting)
    return fault_at(site, fmt::format("values may nest at most {} deep", limits::kNesting));
  // Members are shared, so a few steps could make a value that takes for ever to compare.
  if (container.bulk() > limits::kResultBytes)
    return fault_at(
        site, fmt::format("the value would be larger than {} MiB", limits::kResultBytes >> 20));
  return container;
}

Value on_float(const Call& call, double (*operation)(double)) {
  if (!call.first().is_number()) return call.unusable(call.first());
  return Value::floating(operation(to_float(call.first(), call.site).as_float()));
}

Value is_finite(const Value& number) {
  if (number.is(ValueKind::Fault)) return number;
  return Value::boolean(number.is(ValueKind::Float) ? std::isfinite(number.as_float())
                                                    : number.is(ValueKind::Integer));
}

/// A boolean, with null read as false, or else a fault.
Value truth(const Call& call, const Value& argument) {
  if (argument.is(ValueKind::Boolean) || argument.is(ValueKind::Null))
    return Value::boolean(argument.is_true());
  return call.unusable(argument);
}

Value logic(const Call& call) {
  Value condition = truth(call, call.first());
  if (condition.is(ValueKind::Fault)) return condition;
  const bool holds = condition.as_boolean();
  switch (call.function) {
    case Function::And: return holds ? truth(call, call.last()) : condition;
    case Function::Or: return holds ? condition : truth(call, call.last());
    case Function::Not: return Value::boolean(!holds);
    default: return convert(call.arguments[holds ? 1 : 2], call.result, call.site);
  }
}

Value ordering(const Call& call) {
  const bool strings = call.first().is(ValueKind::String);
  for (const Value& argument : call.arguments)
    if (!(strings ? argument.is(ValueKind::String) : argument.is_number()))
      return call.unusable(argument);
  const std::partial_ordering order = compare(call.first(), call.last());
  switch (call.function) {
    case Function::Lt: return Value::boolean(std::is_lt(order));
    case Function::Lte: return Value::boolean(std::is_lteq(order));
    case Function::Gt: return Value::boolean(std::is_gt(order));
    default: return Value::boolean(std::is_gteq(order));
  }
}

Value equality(const Call& call) {
  for (const Value& argument : call.arguments)
    if (const Value* fault = argument.first_fault()) return *fault;
  return Value::boolean(equal(call.first(), call.last()) == (call.function == Function::Eq));
}

Value repeat(const Call& call) {
  if (!call.first().is(ValueKind::String)) return call.unusable(call.first());
  const Value times = convert(call.last(), TypeKind::Integer, call.site);
  if (!times.is(ValueKind::Integer)) return call.unusable(times);
  if (times.as_integer() < 0)
    return fault_at(call.site, "a string cannot be repeated a negative number of times");
  const std::string& piece = call.first().as_string();
  if (piece.empty()) return call.first();
  if (times.as_integer() > static_cast<std::int64_t>(limits::kStringBytes / piece.size()))
    return string_size_fault(call.site);
  const std::size_t size = piece.size() * static_cast<std::size_t>(times.as_integer());
  std::string text = piece.substr(0, size);
  text.reserve(size);
  while (text.size() < size) text.append(text, 0, size - text.size());
  return Value::string(std::move(text));
}

Value concat(const Call& call) {
  std::string text;
  for (const Value& argument : call.arguments) {
    const Value piece = to_string(argument, call.site);
    if (argument.is(ValueKind::Decimal) && argument.has_infinite_decimal())
      return infinity_fault(call.function, argument, call.site);
    if (!piece.is(ValueKind::String)) return call.unusable(argument);
    text += piece.as_string();
  }
  return limited_string(std::move(text), call.site);
}

Value string_function(const Call& call) {
  if (!call.first().is(ValueKind::String)) return call.unusable(call.first());
  const std::string& text = call.first().as_string();
  if (call.function == Function::Length)
    return Value::integer(static_cast<std::int64_t>(utf8::length(text)));
  return limited_string(call.function == Function::Upcase ? upcase(text) : downcase(text),
                        call.site);
}

Value sequence_function(const Call& call) {
  if (!call.first().is(ValueKind::List)) return call.unusable(call.first());
  const std::span<const Value> items = call.first().items();
  if (call.function == Function::ArraySize) return Value::integer(std::ssize(items));
  const Value index = convert(call.last(), TypeKind::Integer, call.site);
  if (!index.is(ValueKind::Integer)) return call.unusable(index);
  const auto position = member_position(index.as_integer(), items.size());
  return position ? convert(items[*position], call.result, call.site) : Value();
}

Value fetch(const Call& call) {
  if (!call.first().is(ValueKind::Object)) return call.unusable(call.first());
  if (!call.last().is(ValueKind::String)) return call.unusable(call.last());
  const Value* found = call.first().find(call.last().as_string());
  return found != nullptr ? *found : Value();
}

}  // namespace

Value apply(Function function, TypeKind result, std::span<const Value> arguments,
            const Span& site) {
  const Call call{function, result, arguments, site};
  switch (function) {
    case Function::Mul:
      if (result == TypeKind::String) return repeat(call);
      [[fallthrough]];
    case Function::Add:
    case Function::Sub:
    case Function::Div:
    case Function::Mod:
    case Function::Pow:
    case Function::Abs:
    case Function::Clamp:
    case Function::Average: return arithmetic(function, result, arguments, site);
    case Function::Sqrt: return on_float(call, [](double x) { return std::sqrt(x); });
    case Function::Exp: return on_float(call, [](double x) { return std::exp(x); });
    case Function::Log: return on_float(call, [](double x) { return std::log(x); });
    case Function::Sin: return on_float(call, [](double x) { return std::sin(x); });
    case Function::Cos: return on_float(call, [](double x) { return std::cos(x); });
    case Function::Tanh: return on_float(call, [](double x) { return std::tanh(x); });
    case Function::Lt:
    case Function::Lte:
    case Function::Gt:
    case Function::Gte: return ordering(call);
    case Function::Eq:
    case Function::Neq: return equality(call);
    case Function::And:
    case Function::Or:
    case Function::Not:
    case Function::Select: return logic(call);
    case Function::Concat: return concat(call);
    case Function::Upcase:
    case Function::Downcase:
    case Function::Length: return string_function(call);
    case Function::ArraySize:
    case Function::At: return sequence_function(call);
    case Function::Fetch: return fetch(call);
    case Function::ToInteger: return to_integer(call.first(), site);
    case Function::ToFloat: return to_float(call.first(), site);
    case Function::ToDecimal: return to_decimal(call.first(), site);
    case Function::ToString: return to_string(call.first(), site);
    case Function::Convert: return convert(call.first(), result, site);
    case Function::IsFinite: return is_finite(call.first());
    // There is no `default`, so that the compiler asks for the kernel of a new function.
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
  throw InternalError(std::string(info(function).id) + " is not an element function");
}

Value make_tuple(std::vector<Value> members, const Span& site) {
  return limited_container(Value::list(std::move(members)), site);
}

Value make_hash(std::span<const std::string> keys, std::span<const Value> values,
                const Span& site) {
  std::vector<Value::Member> members;
  members.reserve(keys.size());
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(keys[i], members.size());
    if (is_new) members.emplace_back(keys[i], Value());
    members[place->second].second = values[i];
  }
  return limited_container(Value::object(std::move(members)), site);
}

std::optional<std::size_t> member_position(std::int64_t index, std::size_t members) {
  const auto size = static_cast<std::int64_t>(members);
  if (index < -size || index >= size) return std::nullopt;
  return static_cast<std::size_t>(index < 0 ? index + size : index);
}

Value zero_of(TypeKind type) {
  switch (type) {
    case TypeKind::Integer: return Value::integer(0);
    case TypeKind::Float: return Value::floating(0.0);
    case TypeKind::Decimal: return Value::decimal(Decimal());
    case TypeKind::String: return Value::string("");
    case TypeKind::Boolean: return Value::boolean(false);
    default: return {};
  }
}

}  // namespace kumiko
