#include "core/emit/mlir/columns.hpp"

#include "core/lir/outcomes.hpp"

namespace kumiko::emit::mlir {
namespace {

using sema::FieldId;

std::string_view element_type(const Type& type) {
  switch (type.kind()) {
    case TypeKind::Integer: return "i64";
    case TypeKind::Float: return "f64";
    case TypeKind::Boolean: return "i1";
    case TypeKind::Array: return "index";
    default: return "";
  }
}

Name load_cell(Body& body, const Column& column, const Name& position, const Name& missing,
               std::string_view stem = "") {
  if (!column.rank) return column.name;
  return body.load(column.name, position, column.type(), column.element, missing, stem);
}

}  // namespace

std::string Column::type() const {
  if (!rank) return std::string(element);
  std::string text = "memref<";
  for (std::size_t i = 0; i < *rank; ++i) text += "?x";
  return text.append(element) + ">";
}

InputColumns::InputColumns(const sema::Inputs& inputs)
    : inputs_(inputs), columns_(inputs.size()), nulls_(inputs.size()) {
  Names names;
  for (const FieldId field : inputs.ids()) {
    const std::string_view element = element_type(inputs[field].type);
    if (element.empty()) continue;
    std::optional<std::size_t> rank;
    if (inputs.enclosing_array(field)) rank = 1;
    std::string stem = "in.";
    // The last steps of a path tell the most, and keep the lines short.
    if (const FieldId array = inputs.enclosing_array(field)) stem += inputs[array].name + ".";
    stem += rank ? inputs[field].name : inputs.path_text(field);
    if (lir::may_be_null(inputs, field)) nulls_[field] = {names.fresh(stem + ".null"), "i1", rank};
    if (element == "index") stem += rank ? ".offsets" : ".length";
    columns_[field] = {names.fresh(stem), element, rank};
  }
}

FieldId InputColumns::element_of(FieldId array) const {
  if (!inputs_[array].type.is(TypeKind::Array))
    throw Unsupported("an element of something that is no array");
  return inputs_[array].members.front();
}

Range InputColumns::range(Body& body, const Operand& array) const {
  if (!array.is(Shape::Input) || !inputs_[array.field].type.is(TypeKind::Array))
    throw Unsupported("an array that is no part of the input");
  const Column& offsets = columns_[array.field];
  if (!offsets.rank) return {body.index(0), offsets.name};
  const std::string& name = inputs_[array.field].name;
  const Name next =
      body.pure("arith.addi " + array.name + ", " + body.index(1) + " : index", "next");
  return {load_cell(body, offsets, array.name, array.null, name + "_begin"),
          load_cell(body, offsets, next, array.null, name + "_end")};
}

Operand InputColumns::length(Body& body, const Operand& array) const {
  const Range elements = range(body, array);
  return {.shape = Shape::Integer,
          .name = body.cast("arith.index_cast", body.minus(elements.end, elements.begin), "index",
                            "i64"),
          .failed = body.either(array.failed, array.null),
          .facts = {.bits = kLengthBits, .length_of = elements.end}};
}

Operand InputColumns::element(Body& body, const Operand& array, const Operand& index) const {
  const Range elements = range(body, array);
  Operand element{.shape = Shape::Input,
                  .null = array.null,
                  .failed = body.either(array.failed, body.either(index.failed, index.null)),
                  .field = element_of(array.field)};
  const bool is_inside = index.facts.inside == elements.end;
  if (is_inside && !index.facts.position.empty()) {
    element.name = index.facts.position;
    return element;
  }
  const Name distance = body.cast("arith.index_cast", index.name, "i64", "index");
  element.name = body.plus(distance, elements.begin);
  // Read without its sign, a negative position is too large as well.
  if (!is_inside)
    element.null = body.either(
        element.null,
        body.compare("uge", distance, body.minus(elements.end, elements.begin), "index"));
  return element;
}

Operand InputColumns::member(const Operand& hash, std::string_view key) const {
  Operand member = hash;
  member.field = inputs_.member(hash.field, key);
  return member;
}

Operand InputColumns::read(Body& body, const Operand& place) const {
  const Type& type = inputs_[place.field].type;
  if (type.is_container()) return place;
  Operand scalar{.shape = scalar_shape(type), .null = place.null, .failed = place.failed};
  scalar.name = load_cell(body, columns_[place.field], place.name, place.null);
  if (const Column& flags = nulls_[place.field]; !flags.name.empty())
    scalar.null = body.either(place.null, load_cell(body, flags, place.name, place.null));
  return scalar;
}

Name InputColumns::total_length(Body& body, FieldId array) const {
  const FieldId outer = inputs_.enclosing_array(array);
  return load_cell(body, columns_[array], outer ? total_length(body, outer) : "", kFalse);
}

Name InputColumns::greatest_length(Body& body, FieldId array) const {
  const FieldId outer = inputs_.enclosing_array(array);
  if (!outer) return columns_[array].name;
  Operand longest{.shape = Shape::Input, .name = body.index(0)};
  Loop loop(body, {body.index(0), total_length(body, outer)}, "i", false, {&longest});
  const Range one = range(body, {.shape = Shape::Input, .name = loop.position(), .field = array});
  longest.name = body.binary("arith.maxsi", longest.name, body.minus(one.end, one.begin), "index");
  loop.close();
  return longest.name;
}

std::size_t Layout::first_dimension() const {
  std::size_t last = 0;
  while (last + 1 < axes.size() && axes[last + 1].parent == last) ++last;
  return last;
}

Operand Layout::array_after(std::span<const Operand> elements) const {
  const Axis& axis = axes[elements.size()];
  Operand array = axis.parent ? elements[*axis.parent] : Operand{.shape = Shape::Input};
  array.field = axis.array;
  return array;
}

std::string Layout::subscripts(Body& body, const InputColumns& input,
                               std::span<const Operand> elements) const {
  if (axes.empty()) return "";
  std::string text = elements[first_dimension()].name;
  for (std::size_t i = first_dimension() + 1; i < axes.size(); ++i)
    text += ", " +
            body.minus(elements[i].name, input.range(body, array_after(elements.first(i))).begin);
  return text;
}

Operand Stored::load(Body& body, const InputColumns& input,
                     std::span<const Operand> elements) const {
  Name missing = kFalse;
  Name failed = kFalse;
  for (const Operand& element : elements) {
    missing = body.either(missing, element.null);
    failed = body.either(failed, element.failed);
  }
  const std::string subscripts = layout.subscripts(body, input, elements);
  Operand loaded = map_parts(parts, [&](const Name& column, std::string_view type,
                                        const std::string&) {
    return body.load(column, subscripts, Column{column, type, layout.rank()}.type(), type, missing);
  });
  loaded.null = body.either(loaded.null, missing);
  // A flag that was loaded is false where the position is missing, but a constant one is not.
  if (loaded.failed == kTrue) loaded.failed = body.negation(missing);
  loaded.failed = body.either(loaded.failed, failed);
  return loaded;
}

}  // namespace kumiko::emit::mlir
