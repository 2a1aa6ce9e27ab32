#pragma once

#include <span>

#include "core/lir/module.hpp"

namespace kumiko::lir {

/// What LIR says about a register's type, or null. It says nothing about a loop's element, nor
/// about a part of the input that is labelled `any` on the way to something inside it.
using StatedType = const Type*;

/// Whether an op has the right number of operands, of types that it takes, and states the type that
/// results. The loads of declarations and the pairing of accumulators are the verifier's to check.
bool is_well_typed(const Op& op, std::span<const StatedType> operands);

/// The type that an op gives to one of its registers.
StatedType stated_type(const Op& definer, Reg reg);
bool has_stated_type(const Op& definer, Reg reg, const Type& type);

}  // namespace kumiko::lir
