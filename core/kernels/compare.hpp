#pragma once

#include <compare>

#include "core/kernels/value.hpp"

namespace kumiko {

/// Exact: the integer is not rounded to a float first.
std::partial_ordering compare(std::int64_t a, double b);

/// Orders two numbers by value, or two strings by code point. Anything else, NaN too, is unordered.
std::partial_ordering compare(const Value& a, const Value& b);

/// The language's `==`, for values without faults.
bool equal(const Value& a, const Value& b);

}  // namespace kumiko
