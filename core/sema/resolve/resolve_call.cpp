#include "core/sema/resolve/resolve_call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/suggest.hpp"

namespace kumiko::sema {
namespace {

std::string hint_for_unknown(const std::string& name, const Names& names) {
  if (names.find(name) != nullptr) return fmt::format("`{}` is a declaration; use it bare", name);
  if (name == "round" || name == "floor" || name == "ceil")
    return "there is no rounding function; to_integer(x + 0.5) rounds a positive x half up";
  std::vector<std::string_view> known = function_names();
  known.insert(known.end(), names.imported().begin(), names.imported().end());
  const std::string guess = did_you_mean(name, known);
  return guess.empty() ? "the language reference lists all the functions" : guess;
}

bool check_arity(const ast::Node& call, Function function, Diagnostics& diagnostics) {
  const FunctionInfo& row = info(function);
  if (call.children.size() == row.arity) return true;
  const bool wants_tuple = row.role == FunctionRole::Reducer && call.children.size() > 1;
  report(diagnostics, "call", call.focus,
         fmt::format("`{}` takes {} argument{}, but got {}", call.name, row.arity,
                     row.arity == 1 ? "" : "s", call.children.size()))
      .help(wants_tuple ? fmt::format("put them in a tuple: fn(:{}, [a, b])", call.name)
                        : fmt::format("it takes {}", row.takes));
  return false;
}

bool read_policy(const ast::Node& value, const ast::Node& call, ResolvedCall& resolved,
                 Diagnostics& diagnostics) {
  // In the order of ShiftPolicy.
  const std::vector<std::string_view> policies{"zero", "clamp", "wrap"};
  const bool is_name = value.kind == ast::NodeKind::Literal && value.literal.is(ValueKind::String);
  const std::string name = is_name ? value.literal.as_string() : value.name;
  const auto found = std::ranges::find(policies, name);
  if (is_name && found != policies.end()) {
    resolved.policy = static_cast<ShiftPolicy>(found - policies.begin());
    return true;
  }
  report(diagnostics, "call", value.span,
         is_name ? fmt::format("unknown policy `{}` for `{}`", name, call.name)
                 : fmt::format("the policy of `{}` must be written as a symbol", call.name))
      .help("the policies are :zero, :clamp and :wrap");
  return false;
}

bool read_option(const ast::Schema& schema, const ast::Node& call,
                 const ast::LabelledArgument& option, ResolvedCall& resolved,
                 Diagnostics& diagnostics) {
  const bool is_shift = resolved.function == Function::Shift || resolved.function == Function::Roll;
  const ast::Node& value = schema[option.value];
  if (is_shift && option.label.text == "policy")
    return read_policy(value, call, resolved, diagnostics);
  if (!is_shift || option.label.text != "axis_offset") {
    report(diagnostics, "call", option.label.span,
           fmt::format("`{}` has no label `{}`", call.name, option.label.text))
        .help(is_shift ? "its labels are `policy:` and `axis_offset:`" : "it takes no labels");
    return false;
  }
  if (value.kind != ast::NodeKind::Literal || !value.literal.is(ValueKind::Integer)) {
    report(diagnostics, "call", value.span,
           fmt::format("the `axis_offset` of `{}` must be an integer literal", call.name));
    return false;
  }
  resolved.axis_offset = value.literal.as_integer();
  return true;
}

}  // namespace

std::optional<ResolvedCall> resolve_call(const ast::Schema& schema, const ast::Node& call,
                                         const Names& names, Diagnostics& diagnostics) {
  const std::optional<Function> function = function_named(call.name);
  if (!function) {
    report(diagnostics, "unknown-name", call.focus, fmt::format("unknown function `{}`", call.name))
        .help(hint_for_unknown(call.name, names));
    return std::nullopt;
  }
  if (call.spelling == ast::Node::Spelling::Word && !can_stand_without_fn(call.name)) {
    report(diagnostics, "call", call.focus,
           fmt::format("`{0}` is called through `fn`: write fn(:{0}, ...)", call.name));
    return std::nullopt;
  }
  ResolvedCall resolved{.function = *function};
  if (*function == Function::Roll) resolved.policy = ShiftPolicy::Wrap;
  for (const ast::LabelledArgument& option : call.labelled)
    if (!read_option(schema, call, option, resolved, diagnostics)) return std::nullopt;
  if (!check_arity(call, *function, diagnostics)) return std::nullopt;
  return resolved;
}

}  // namespace kumiko::sema
