#include "core/kernels/accumulator.hpp"

#include <array>
#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/base/limits.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/function_groups.hpp"
#include "core/kernels/run_error.hpp"

namespace kumiko {

Accumulator::Accumulator(Function reducer, TypeKind result, const Span& site)
    : reducer_(reducer), type_(result), site_(site) {
  if (reducer == Function::All) {
    state_ = Value::boolean(true);
  } else if (!is_extreme(reducer)) {
    state_ = zero_of(result);
  }
}

void Accumulator::add(const Value& value) {
  if (state_.is(ValueKind::Fault)) return;
  switch (reducer_) {
    case Function::Count: state_ = Value::integer(state_.as_integer() + 1); break;
    case Function::Sum:
      state_ = value.is_number() ? apply(Function::Add, type_, std::array{state_, value}, site_)
                                 : unusable_argument(reducer_, value, site_);
      break;
    // The new value goes first, because every value is needed even once the answer is known.
    case Function::Any:
      state_ = apply(Function::Or, type_, std::array{value, state_}, site_);
      break;
    case Function::All:
      state_ = apply(Function::And, type_, std::array{value, state_}, site_);
      break;
    case Function::Join: add_to_text(value); break;
    case Function::Min:
    case Function::Max: add_to_extreme(value); break;
    default: throw InternalError("no accumulator for " + std::string(info(reducer_).id));
  }
}

void Accumulator::add_to_extreme(const Value& value) {
  if (value.is(ValueKind::Null)) return;
  if (!(type_ == TypeKind::String ? value.is(ValueKind::String) : value.is_number())) {
    state_ = unusable_argument(reducer_, value, site_);
    return;
  }
  const bool is_nan = value.is(ValueKind::Float) && std::isnan(value.as_float());
  const std::partial_ordering order = compare(value, state_);
  const bool is_better = reducer_ == Function::Min ? std::is_lt(order) : std::is_gt(order);
  if (is_nan || is_better || state_.is(ValueKind::Null)) state_ = value;
}

void Accumulator::add_to_text(const Value& value) {
  if (!value.is(ValueKind::String)) {
    state_ = unusable_argument(reducer_, value, site_);
  } else if (text_.size() + value.as_string().size() > limits::kStringBytes) {
    state_ = string_size_fault(site_);
  } else {
    text_ += value.as_string();
  }
}

Value Accumulator::result() const {
  if (reducer_ == Function::Join && !state_.is(ValueKind::Fault)) return Value::string(text_);
  return convert(state_, type_, site_);
}

Value fold(Function reducer, TypeKind result, const Value& sequence, const Span& site) {
  if (!sequence.is(ValueKind::List)) return unusable_argument(reducer, sequence, site);
  Accumulator accumulator(reducer, result, site);
  for (const Value& member : sequence.items()) accumulator.add(member);
  return accumulator.result();
}

}  // namespace kumiko
