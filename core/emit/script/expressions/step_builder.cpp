#include "core/emit/script/expressions/step_builder.hpp"

#include "core/base/diagnostic.hpp"
#include "core/kernels/convert.hpp"
#include "core/sema/check/folding.hpp"

namespace kumiko::emit::script {
namespace {

/// The inside of a string with interpolation.
std::string path_text(const Dialect& dialect, const NullSource& source) {
  std::string text;
  std::string_view rest = source.path;
  for (const std::string& position : source.positions) {
    const std::size_t gap = rest.find("[]");
    text += fill("$0$1", {rest.substr(0, gap), fill(dialect.path_position, {position})});
    rest.remove_prefix(gap + 2);
  }
  return text.append(rest);
}

}  // namespace

bool is_beyond(const Dialect& dialect, const Value& literal) {
  return dialect.has_only_doubles && literal.is(ValueKind::Integer) &&
         !Range::only(literal.as_integer()).is_exact();
}

Operand literal_operand(const Dialect& dialect, const Value& literal) {
  Operand operand{.text = literal.is(ValueKind::String) ? dialect.quoted(literal.as_string())
                                                        : dialect.literal(literal),
                  .kind = sema::type_of_literal(literal),
                  .may = {.null = literal.is(ValueKind::Null)},
                  .may_be_wrapped = literal.is(ValueKind::Decimal),
                  .literal = literal};
  if (literal.is(ValueKind::Integer)) operand.range = Range::only(literal.as_integer());
  return operand;
}

StepBuilder::StepBuilder(const Style& style, std::string where, std::string call, Function function,
                         TypeKind result)
    : style_(style), where_(std::move(where)), call_(std::move(call)), function_(function) {
  step_.result.kind = result;
  step_.result.may_be_wrapped = result == TypeKind::Decimal;
}

std::string StepBuilder::risk(Phrase phrase, std::initializer_list<std::string_view> pieces) {
  step_.throws = true;
  return say(phrase, pieces);
}

std::string StepBuilder::spell(Function function,
                               std::initializer_list<std::string_view> arguments) {
  const ScriptSpelling& spelling = info(function).*dialect().spelling;
  const TypeKind kind = step_.result.kind;
  Phrase phrase = spelling.usual;
  if (kind == TypeKind::Integer && !spelling.integer.empty()) phrase = spelling.integer;
  if (kind == TypeKind::Decimal && !spelling.decimal.empty()) phrase = spelling.decimal;
  if (phrase.empty())
    throw InternalError(fill("JavaScript and Ruby have no spelling for $0", {info(function).id}));
  // Only an error has a use for the name of the declaration.
  return phrase.find("$w") == Phrase::npos ? say(phrase, arguments) : risk(phrase, arguments);
}

void StepBuilder::refuse(std::string condition, std::string error) {
  step_.guards.push_back({std::move(condition), std::move(error)});
}

void StepBuilder::refuse_because(std::string condition, std::string_view reason) {
  refuse(std::move(condition), say(dialect().run_error, {dialect().quoted(reason)}));
}

void StepBuilder::refuse_failure(const Operand& operand) {
  if (!operand.may.failure) return;
  step_.guards.push_back(
      {say(dialect().is_error, {operand.text}), operand.text, operand.reg, &Outcomes::failure});
}

void StepBuilder::refuse_failed_members(const Operand& operand) {
  refuse_failure(operand);
  if (!operand.may.failed_member) return;
  const std::string error = say(dialect().error_in, {operand.text});
  step_.guards.push_back({error, error, operand.reg, &Outcomes::failed_member});
}

void StepBuilder::require(const Operand& operand) {
  refuse_failure(operand);
  if (!operand.may.null) return;
  const std::string path = path_text(dialect(), operand.null_source);
  step_.guards.push_back(
      {say(dialect().is_null, {operand.text}),
       say(path.empty() ? dialect().null_error : dialect().null_error_at, {path}), operand.reg,
       &Outcomes::null});
}

void StepBuilder::check_argument(std::size_t position, const Operand& argument) {
  const Outcomes refused = lir::refused_by(function_, position);
  if (refused.failure) refuse_failure(argument);
  if (refused.failed_member) refuse_failed_members(argument);
  if (refused.null) require(argument);
}

Operand StepBuilder::number(const Operand& operand, TypeKind kind) {
  if (std::optional<Operand> literal = converted_literal(operand, kind)) return *literal;
  require(operand);
  Operand sure = operand;
  sure.may.null = sure.may.failure = false;
  return widened(sure, kind);
}

Operand StepBuilder::widened(const Operand& operand, TypeKind kind) {
  if (std::optional<Operand> literal = converted_literal(operand, kind)) return *literal;
  Operand wide = operand;
  wide.text = conversion(operand, kind);
  if (kind != TypeKind::Any) wide.kind = kind;
  if (wide.text == operand.text) return wide;
  wide.literal.reset();
  wide.may_be_wrapped = kind != TypeKind::Float;
  for (const auto& [is_possible, test] : {std::pair{operand.may.null, dialect().is_null},
                                          std::pair{operand.may.failure, dialect().is_error}})
    if (is_possible)
      wide.text = say("($0 ? $1 : $2)", {say(test, {operand.text}), operand.text, wide.text});
  return wide;
}

std::string StepBuilder::truth(const Operand& operand) const {
  return operand.may.null ? say(dialect().truth, {operand.text}) : operand.text;
}

Step StepBuilder::finish(std::string expression) {
  step_.expression = std::move(expression);
  return std::move(step_);
}

std::optional<Operand> StepBuilder::converted_literal(const Operand& operand, TypeKind kind) const {
  if (!operand.literal || !operand.literal->is_number()) return std::nullopt;
  if (kind != TypeKind::Float && kind != TypeKind::Decimal) return std::nullopt;
  const Value converted = convert(*operand.literal, kind, {});
  if (converted.is(ValueKind::Fault)) return std::nullopt;
  return literal_operand(dialect(), converted);
}

// Here a number of type any is a member of a tuple or array, which kept the kind it was made with.
std::string StepBuilder::conversion(const Operand& operand, TypeKind kind) {
  const std::string& text = operand.text;
  if (operand.kind == kind || operand.kind == TypeKind::Null) return text;
  if (kind == TypeKind::Decimal) {
    return operand.kind == TypeKind::Integer ? say(dialect().as_decimal, {text})
                                             : risk(dialect().as_decimal, {text});
  }
  if (kind == TypeKind::Any && operand.kind == TypeKind::Float && style_.boxes_floats)
    return say("new Number($0)", {text});
  if (kind != TypeKind::Float) return text;
  if (operand.kind == TypeKind::Decimal) return say(dialect().decimal_as_float, {text});
  const bool may_be_boxed = operand.kind == TypeKind::Any && style_.boxes_floats;
  return say(may_be_boxed ? dialect().member_as_float : dialect().integer_as_float, {text});
}

}  // namespace kumiko::emit::script
