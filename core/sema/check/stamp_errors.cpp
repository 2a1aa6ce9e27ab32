#include "core/sema/check/stamp_errors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/kernels/function_groups.hpp"

namespace kumiko::sema {
namespace {

using Spelling = ast::Node::Spelling;

/// What to write in place of a comparison of two types that are never equal.
std::string_view cure_for_never_equal(Function written, const Type& a, const Type& b) {
  const auto has = [&](TypeKind kind) { return a.is(kind) || b.is(kind); };
  if (has(TypeKind::Array))
    return "extend the path with the element's name to compare each element, or take fn(:size, "
           "...)";
  if (written == Function::CountIf && b.is(TypeKind::Boolean))
    return "to count where a condition holds, write fn(:count_if, condition, true)";
  if (has(TypeKind::Tuple)) return "take one member with `[i]`, or compare two tuples";
  if (has(TypeKind::Hash))
    return "take one member with fn(:fetch, h, \"key\"), or compare two hashes";
  if (!has(TypeKind::Boolean))
    return "write the number without quotes, or convert one side with to_decimal or to_string";
  if (has(TypeKind::String))
    return "write `true` or `false` without quotes, or convert with to_string";
  return "compare the boolean with `true` or `false`, or the number with a number";
}

std::string hint_for_types(Function function, std::span<const Type> types) {
  const auto has = [&](TypeKind kind) {
    return std::ranges::any_of(types, [&](const Type& type) { return type.is(kind); });
  };
  const bool is_element = info(function).role == FunctionRole::Element;
  const bool takes_booleans = info(function).parameters.front() == Parameter::Boolean;
  if (has(TypeKind::Any) && takes_booleans) return "compare it first, as in `x == true`";
  if (types.front().is(TypeKind::Any) && (function == Function::Fetch || function == Function::At))
    return "declare it in the input block as a hash or an array";
  if (function == Function::At && types.front().is(TypeKind::Hash))
    return "read a declared field as `input.h.key`, and any other as fn(:fetch, input.h, \"key\")";
  if (has(TypeKind::Any))
    return "convert it first, with to_integer, to_float, to_decimal or to_string";
  if (function == Function::Add && has(TypeKind::String)) return "join text with fn(:concat, a, b)";
  if (function == Function::Length && types.front().is_sequence()) return "use fn(:size, ...)";
  if (is_ordering(function) && types.front().is(TypeKind::Boolean))
    return "comparisons do not chain; write `1 < x & x < 5`";
  if (function == Function::Sum && has(TypeKind::Boolean))
    return "count where it holds with fn(:count_if, condition, true)";
  if (is_element && function != Function::At && has(TypeKind::Array))
    return "to work on each element, extend the path with the element's name";
  return "";
}

}  // namespace

void StampErrors::wrong_types(const nast::Node& call, std::string_view declaration) {
  if (call.written.spelling == Spelling::Conditions) {
    condition_not_boolean(call, declaration);
    return;
  }
  std::vector<Type> types;
  std::string got;
  for (const nast::NodeId argument : call.written.arguments) {
    const Type& type = types.emplace_back(stamp(argument).type);
    if (types.size() > 1) got += types.size() == call.written.arguments.size() ? " and " : ", ";
    got += describe(type);
    if (type.is_sequence() && call.written.arguments.size() == 1)
      got += " of type " + type.element().text();
  }
  once("type", call.focus,
       fmt::format("{} takes {}, but got {}", call.written.text(),
                   info(call.written.function).takes, got))
      .help(hint_for_types(call.written.function, types));
}

void StampErrors::never_equal(const nast::Node& call) {
  const Type& a = stamp(call.children.front()).type;
  const Type& b = stamp(call.children.back()).type;
  once("never-equal", call.focus,
       fmt::format("{} compares {} with {}, which are never equal: {}", call.written.text(),
                   describe(a), describe(b), cure_for_never_equal(call.written.function, a, b)));
}

void StampErrors::condition_not_boolean(const nast::Node& call, std::string_view declaration) {
  const Type& first = stamp(call.children[0]).type;
  const bool first_fits = first.is(TypeKind::Boolean) || first.is(TypeKind::Null);
  const nast::NodeId culprit = call.children[first_fits ? 1 : 0];
  const nast::Node& condition = nast_[culprit];
  const std::string subject = condition.kind == nast::NodeKind::Ref
                                  ? fmt::format("`{}`", nast_[condition.declaration].name.text)
                                  : "this one";
  once("type", condition.span,
       fmt::format("a condition in the cascade `{}` must be a boolean, but {} is {}", declaration,
                   subject, describe(stamp(culprit).type)))
      .help("an `on` line lists its conditions, and then one result");
}

void StampErrors::trait_not_boolean(const nast::Declaration& trait) {
  once("type", trait.name.span,
       fmt::format("the trait `{}` must be a boolean, but it is {}", trait.name.text,
                   describe(stamp(trait.body).type)))
      .help("compare it with something, or declare it with `value`");
}

void StampErrors::unrelated_axes(const nast::Node& node, std::span<const nast::NodeId> operands,
                                 nast::NodeId right, std::pair<AxisId, AxisId> clash) {
  const nast::NodeId left = *std::ranges::find_if(
      operands, [&](nast::NodeId operand) { return contains(stamp(operand).axes, clash.first); });
  Diagnostic& error = once("axes", node.focus,
                           fmt::format("cannot combine values over {} with values over {}",
                                       axis_text(clash.first), axis_text(clash.second)));
  for (const nast::NodeId operand : {left, right})
    error.note(nast_[operand].span, "this has the axes " + snast_.axes.text(stamp(operand).axes));
  error.help("reduce one side first, as with fn(:sum, ...), or pair them up with outer(...)");
}

void StampErrors::no_axis(const nast::Node& call) {
  const bool takes_tuples = call.written.arguments.size() == 1 &&
                            info(call.written.function).role != FunctionRole::Position;
  const bool is_whole_array = stamp(call.written.arguments.front()).type.is(TypeKind::Array);
  std::string hint = takes_tuples ? "give it a path through an array, or a tuple like [a, b]"
                                  : "give it a path through an array";
  if (is_whole_array) hint = "this is a whole array; extend the path with its element's name";
  once("no-axis", call.focus,
       fmt::format("{} has nothing to run over: it got a single value", call.written.text()))
      .help(std::move(hint));
}

void StampErrors::already_free(const nast::Node& call) {
  once("no-axis", call.focus, "`outer` has nothing to run over: the innermost axis is already free")
      .help("apply `outer` once to each array, or reduce the free axis first");
}

void StampErrors::offset_not_constant(const nast::Node& call) {
  once("call", call.focus,
       fmt::format("the offset of {} must be a constant integer", call.written.text()))
      .help("a constant is made of literals, operators and names of such, and does not fail");
}

void StampErrors::no_such_axis(const nast::Node& call, const AxisList& axes) {
  once("call", call.focus,
       fmt::format("{} cannot use `axis_offset: {}` on a value with the axes {}",
                   call.written.text(), call.axis_offset, snast_.axes.text(axes)))
      .help(fmt::format("0 is the innermost axis, and {} the outermost", axes.size() - 1));
}

void StampErrors::too_large(const nast::Node& node, std::string message) {
  once("limit", node.focus, std::move(message));
}

std::string StampErrors::axis_text(AxisId axis) const {
  const std::string path = snast_.inputs.path_text(snast_.axes[axis].array);
  return fmt::format(fmt::runtime(snast_.axes[axis].is_crossed ? "the pairs of `{}`" : "`{}`"),
                     path);
}

Diagnostic& StampErrors::once(std::string code, const Span& span, std::string message) {
  if (!blamed_.emplace(span.begin, span.end).second) return discarded_;
  return report(diagnostics_, std::move(code), span, std::move(message));
}

}  // namespace kumiko::sema
