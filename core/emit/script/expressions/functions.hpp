#pragma once

#include <span>

#include "core/emit/script/expressions/step_builder.hpp"

/// This file writes the calls of functions. A regular function is written from its row of the
/// function table alone. The others have code here, mostly to leave out checks that cannot fail.
namespace kumiko::emit::script {

/// Records what may be true of a member, whose kind is set, because it comes from this container.
void take_from(const Operand& container, Operand& member);

/// Writes the builder's element function, or `select`. `at` gives its member as it was stored.
Step call(StepBuilder builder, std::span<const Operand> arguments);

/// Writes what the builder's reducer gives for no values.
Step reduction_start(StepBuilder builder);
/// Writes its next state. For `min` and `max` of decimals, that may be a number of any kind.
Step reduction_step(StepBuilder builder, const Operand& state, const Operand& value);

}  // namespace kumiko::emit::script
