#pragma once

#include <optional>
#include <span>

#include "core/kernels/function.hpp"
#include "core/kernels/type.hpp"

/// The type rules of the functions, which the checker and the LIR verifier share.
namespace kumiko {

/// The type of an element function or `select`, or nothing if it does not take these arguments.
/// Two rules depend on constants and are left to the caller: a negative power, a literal index.
std::optional<Type> call_type(Function function, std::span<const Type> arguments);

/// Whether two values of these types can be equal, null aside. A schema may compare no others.
bool can_be_equal(const Type& a, const Type& b);

/// The type of a reducer over values of one type, or nothing if it does not take them.
std::optional<Type> reduction_type(Function reducer, const Type& element);

}  // namespace kumiko
