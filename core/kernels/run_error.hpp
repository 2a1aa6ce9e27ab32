#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/declaration_spans.hpp"
#include "core/base/diagnostic.hpp"
#include "core/kernels/function.hpp"
#include "core/kernels/value.hpp"

/// The wording of run errors, which both evaluators share.
namespace kumiko {

Value fault_at(const Span& site, std::string reason);
/// A fault whose reason is the function's name and then `complaint`.
Value fault_of(Function function, std::string_view complaint, const Span& site);
Value infinity_fault(Function function, const Value& infinity, const Span& site);
Value overflow_fault(Function function, const Span& site);
Value decimal_size_fault(const Span& site);
Value string_size_fault(const Span& site);

/// For an argument that `function` cannot use. A fault is passed on, and a null names its origin.
Value unusable_argument(Function function, const Value& argument, const Span& site);

/// What keeps a value from being written as the result of `declaration`, if anything does.
std::optional<Fault> fault_in_result(const Value& result, const Span& declaration);

/// The error for a fault that reached an output.
Diagnostic run_error(const Fault& fault, const DeclarationSpans& declarations);

/// The error for results past `limits::kResultBytes`.
Diagnostic result_too_large(std::string_view output, const Span& span);

}  // namespace kumiko
