#pragma once

#include <optional>
#include <span>

#include "core/kernels/function.hpp"
#include "core/kernels/type.hpp"
#include "core/kernels/value.hpp"

/// What each operation means, for one position. Nothing here throws: a failure is a fault value,
/// which records `site`, and a fault among the needed arguments is passed on.
namespace kumiko {

/// Applies an element function or `select`. `result` is the operation's static type, to which
/// numbers are promoted.
Value apply(Function function, TypeKind result, std::span<const Value> arguments, const Span& site);

/// Members may be faults; they count only when they are taken out, compared or written.
Value make_tuple(std::vector<Value> members, const Span& site);
/// If a key repeats, it keeps its first place and its last value.
Value make_hash(std::span<const std::string> keys, std::span<const Value> values, const Span& site);

/// The member that `at` reads, counting from the end for a negative index, if there is one.
std::optional<std::size_t> member_position(std::int64_t index, std::size_t members);

/// What a `:zero` shift gives beyond the ends.
Value zero_of(TypeKind type);

}  // namespace kumiko
