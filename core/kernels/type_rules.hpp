#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "core/kernels/type.hpp"

/// The rules for the type of a result, which the rows of the function table name. Each argument is
/// known to fit its parameter.
namespace kumiko::rule {

using Arguments = std::span<const Type>;

/// What can only be null fits every type.
inline bool fits(const Type& type, TypeKind wanted) {
  return type.is(wanted) || type.is(TypeKind::Null);
}

template <TypeKind kKind>
std::optional<Type> always(Arguments /*arguments*/) {
  return kKind;
}

inline std::optional<Type> first(Arguments arguments) { return arguments.front(); }

inline std::optional<Type> element(Arguments arguments) { return arguments.front().element(); }

inline std::optional<Type> choice(Arguments arguments) {
  return common_type(arguments[1], arguments[2]);
}

inline TypeKind widest(Arguments numbers, TypeKind at_least) {
  for (const Type& type : numbers) at_least = std::max(at_least, type.kind());
  return at_least;
}

inline std::optional<Type> promoted(Arguments numbers) {
  return widest(numbers, TypeKind::Integer);
}

inline std::optional<Type> quotient(Arguments numbers) { return widest(numbers, TypeKind::Float); }

inline std::optional<Type> product(Arguments arguments) {
  if (!arguments.front().is(TypeKind::String)) return promoted(arguments);
  if (fits(arguments.back(), TypeKind::Integer)) return TypeKind::String;
  return std::nullopt;
}

inline std::optional<Type> power(Arguments numbers) {
  if (fits(numbers.back(), TypeKind::Integer)) return promoted(numbers.first(1));
  return TypeKind::Float;
}

/// A number cannot be ordered against a string.
inline std::optional<Type> ordering(Arguments arguments) {
  const auto is_string = [](const Type& type) { return type.is(TypeKind::String); };
  if (std::ranges::any_of(arguments, is_string) && std::ranges::any_of(arguments, &Type::is_number))
    return std::nullopt;
  return TypeKind::Boolean;
}

}  // namespace kumiko::rule
