#include "core/emit/script/input_reading.hpp"

namespace kumiko::emit::script {
namespace {

/// Which numbers inside a field have to be converted, as a literal: `[{ "price": "decimal" }]`.
class Shape {
 public:
  Shape(const Style& style, const sema::Inputs& inputs, sema::FieldId field)
      : style_(style), inputs_(inputs), text_(describe(field)) {}

  /// Empty if there are none.
  const std::string& text() const { return text_; }
  bool wraps() const { return wraps_; }

 private:
  std::string describe(sema::FieldId id) {
    const Dialect& dialect = style_.dialect;
    const sema::Field& field = inputs_[id];
    if (field.demand == sema::Demand::None) return "";
    const bool is_float = field.type.is(TypeKind::Float);
    if (is_float && dialect.has_only_doubles && !style_.boxes_floats) return "";
    wraps_ = wraps_ || field.type.is(TypeKind::Decimal) || (is_float && style_.boxes_floats);
    if (field.type.is_number()) return dialect.quoted(field.type.text());

    std::string members;
    for (const sema::FieldId member : field.members) {
      const std::string shape = describe(member);
      if (shape.empty()) continue;
      if (field.type.is(TypeKind::Array)) return "[" + shape + "]";
      members += (members.empty() ? "" : ", ") + dialect.pair(inputs_[member].name, shape);
    }
    return members.empty() ? "" : "{ " + members + " }";
  }

  const Style& style_;
  const sema::Inputs& inputs_;
  bool wraps_ = false;
  std::string text_;
};

}  // namespace

Step read_field(StepBuilder builder, const Style& style, const sema::Inputs& inputs,
                const std::string& expression, bool is_used_whole) {
  const Dialect& dialect = style.dialect;
  Operand& result = builder.result();
  const Type& type = inputs[result.origin.field].type;
  result.kind = type.kind();
  result.may.null = result.may.null || !type.is_container();
  result.may.wrapped = type.is(TypeKind::Decimal);
  switch (type.kind()) {
    case TypeKind::Integer: return builder.finish(fill(dialect.read_integer, {expression}));
    case TypeKind::Float: return builder.finish(fill(dialect.read_float, {expression}));
    case TypeKind::Decimal: return builder.finish(fill(dialect.read_decimal, {expression}));
    case TypeKind::String:
    case TypeKind::Boolean: return builder.finish(expression);
    default: break;
  }
  if (!is_used_whole) return builder.finish(expression);
  const Shape shape(style, inputs, result.origin.field);
  result.may.wrapped = shape.wraps();
  if (shape.text().empty() && !dialect.has_symbol_keys) return builder.finish(expression);
  return builder.finish(
      fill(dialect.read_whole, {expression, shape.text().empty() ? dialect.null : shape.text()}));
}

}  // namespace kumiko::emit::script
