#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "core/mlir/ir/type.hpp"

/// A number of any scalar type is held in 64 bits: an integer extended by its sign, so that a true
/// `i1` is -1, and a float as the double equal to it.
namespace kumiko::mlir {

inline double real_of(std::int64_t number) { return std::bit_cast<double>(number); }

/// The nearest number of a float type.
std::int64_t rounded(double real, Scalar type);
/// The greatest or the least number of a type; an infinity for a float.
std::int64_t extreme(Scalar type, bool greatest);
/// The low bits, as a number of an integer type.
std::int64_t wrapped(std::uint64_t bits, Scalar type);
/// Whether it can be written for an integer type, with a sign or without.
bool fits(std::int64_t integer, Scalar type);

/// To and from the bits that memory holds. For an integer these are its unsigned value.
std::uint64_t encode(std::int64_t number, Scalar type);
std::int64_t decode(std::uint64_t bits, Scalar type);

/// As MLIR spells it, without its type.
std::string number_text(std::int64_t number, Scalar type);

}  // namespace kumiko::mlir
