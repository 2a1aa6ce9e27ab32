#include "core/kernels/run_error.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko {

Value fault_at(const Span& site, std::string reason) {
  return Value::fault({.reason = std::move(reason), .site = site});
}

Value overflow_fault(Function function, const Span& site) {
  return fault_at(site, fmt::format("integer overflow: the result of `{}` does not fit 64 bits",
                                    name_of(function)));
}

Value decimal_size_fault(const Span& site) {
  return fault_at(
      site, fmt::format("the decimal would have more than {} digits", limits::kDecimalDigits));
}

Value string_size_fault(const Span& site) {
  return fault_at(
      site, fmt::format("the string would be longer than {} MiB", limits::kStringBytes >> 20));
}

Value unusable_argument(Function function, const Value& argument, const Span& site) {
  if (argument.is(ValueKind::Fault)) return argument;
  return Value::fault({
      .reason = fmt::format("`{}` cannot use {}", name_of(function), describe(argument)),
      .site = site,
      .null_origin = argument.is(ValueKind::Null) ? argument.null_origin() : nullptr,
  });
}

Diagnostic run_error(const Fault& fault, const DeclarationSpans& declarations) {
  Diagnostic error{
      .code = "run-error",
      .message = fmt::format("in `{}`: {}", declarations.name_at(fault.site), fault.reason),
      .span = fault.site};
  if (fault.null_origin) {
    error.message += ", which the input has at " + fault.null_origin->path;
    error.note(fault.null_origin->span, "this is the null")
        .help("give it a value, or read it with to_integer or to_float, which take null as 0");
  }
  return error;
}

Diagnostic result_too_large(std::string_view output, const Span& span) {
  return {.code = "limit",
          .message = fmt::format("with `{}` the results would be larger than {} MiB", output,
                                 limits::kResultBytes >> 20),
          .span = span,
          .hint = "make it a `let` if it is only a step on the way"};
}

}  // namespace kumiko
