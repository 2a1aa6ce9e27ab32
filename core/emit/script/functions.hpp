#pragma once

#include <span>

#include "core/emit/script/step_builder.hpp"

/// The functions of the language, in generated code. core/kernels says what each one must do.
namespace kumiko::emit::script {

/// For a member of that kind, taken out of a container.
Doubts doubts_about_member(const Operand& container, TypeKind kind);

/// The builder's element function, or `select`. `at` gives its member as it was stored.
Step call(StepBuilder builder, std::span<const Operand> arguments);

/// What the builder's reducer gives for nothing.
Step reduction_start(StepBuilder builder);
/// Its next state. For `min` and `max` of decimals, that may be a number of any kind.
Step reduction_step(StepBuilder builder, const Operand& state, const Operand& value);

}  // namespace kumiko::emit::script
