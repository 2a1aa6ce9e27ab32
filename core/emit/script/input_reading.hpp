#pragma once

#include "core/emit/script/step_builder.hpp"

/// The input is plain data, as a JSON parser gives it. Reading makes each number what it is
/// declared to be: `4` a float, `"0.10"` a decimal.
namespace kumiko::emit::script {

/// Makes `expression`, which reaches a field, into the builder's result. An array or hash stays as
/// the caller gave it, unless it `is_used_whole`.
Step read_field(StepBuilder builder, const Style& style, const sema::Inputs& inputs,
                const std::string& expression, bool is_used_whole);

}  // namespace kumiko::emit::script
