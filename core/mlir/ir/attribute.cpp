#include "core/mlir/ir/attribute.hpp"

#include "core/mlir/ir/number.hpp"

namespace kumiko::mlir {
namespace {

std::string nested_numbers(const Attribute& dense, std::size_t dimension, std::size_t& next) {
  if (dimension == dense.type.rank()) return number_text(dense.numbers[next++], dense.type.element);
  std::string list;
  for (std::int64_t i = 0; i < dense.type.shape[dimension]; ++i)
    append_item(list, nested_numbers(dense, dimension + 1, next));
  return "[" + list + "]";
}

}  // namespace

std::string dense_text(const Attribute& dense) {
  if (dense.numbers.empty()) return "dense<>";
  std::size_t next = 0;
  return "dense<" + nested_numbers(dense, dense.numbers.size() == 1 ? dense.type.rank() : 0, next) +
         ">";
}

bool is_same(const Attribute* a, const Attribute* b) {
  if (a == nullptr || b == nullptr) return a == b;
  MapAliases aliases(false);
  return aliases.text(*a) == aliases.text(*b);
}

Attribute::Attribute() = default;
Attribute::Attribute(Kind of_kind, std::string with_text)
    : kind(of_kind), text(std::move(with_text)) {}
Attribute::Attribute(const Attribute& other) = default;
Attribute::Attribute(Attribute&& other) noexcept = default;
Attribute& Attribute::operator=(const Attribute& other) = default;
Attribute& Attribute::operator=(Attribute&& other) noexcept = default;
Attribute::~Attribute() = default;

Attribute Attribute::number(std::int64_t value, Scalar scalar) {
  Attribute attribute = array({value}, scalar);
  attribute.kind = Kind::Number;
  return attribute;
}

Attribute Attribute::array(Integers values, Scalar scalar) {
  Attribute attribute(Kind::Array);
  attribute.type = Type::of(scalar);
  attribute.numbers = std::move(values);
  return attribute;
}

Attribute Attribute::of(AffineMap affine_map) {
  Attribute attribute(Kind::Map);
  attribute.map = std::move(affine_map);
  return attribute;
}

Attribute Attribute::of(const Type& of_type) {
  Attribute attribute(Kind::Type);
  attribute.type = of_type;
  return attribute;
}

std::string MapAliases::name_of(const std::string& definition) {
  std::string& name = names_[definition];
  if (name.empty()) {
    name = lines_.empty() && !of_2021_ ? "#map" : "#map" + std::to_string(lines_.size());
    lines_.push_back(name + " = " + definition);
  }
  return name;
}

std::string MapAliases::text(const Type& type) {
  return type_text(type, of_2021_ && type.layout ? name_of(layout_map_text(*type.layout)) : "");
}

std::string MapAliases::text(const Types& types) {
  std::string list;
  for (const Type& type : types) append_item(list, text(type));
  return list;
}

std::string MapAliases::results_text(const Types& types) {
  return types.size() == 1 ? text(types) : "(" + text(types) + ")";
}

std::string MapAliases::text(const Attribute& attribute) {
  using Kind = Attribute::Kind;
  const Scalar scalar = attribute.type.element;
  std::string list;
  switch (attribute.kind) {
    case Kind::Unit: return "unit";
    case Kind::Number:
      list = number_text(attribute.numbers[0], scalar);
      return scalar == Scalar::I1 ? list : list + " : " + text(attribute.type);
    case Kind::String: return '"' + attribute.text + '"';
    case Kind::Verbatim: return attribute.text;
    case Kind::List:
      for (const Attribute& item : attribute.items) {
        const bool is_plain = item.kind == Kind::Number && item.type.is(Scalar::I64);
        append_item(list, is_plain ? std::to_string(item.numbers[0]) : text(item));
      }
      return "[" + list + "]";
    case Kind::Dictionary:
      for (const Attribute& item : attribute.items) append_item(list, entry_text(item));
      return "{" + list + "}";
    case Kind::Map: return name_of(map_text(attribute.map));
    case Kind::Array:
      for (const std::int64_t number : attribute.numbers)
        append_item(list, number_text(number, scalar));
      return "array<" + text(attribute.type) + (list.empty() ? "" : ": ") + list + ">";
    case Kind::Dense: return dense_text(attribute) + " : " + text(attribute.type);
    case Kind::Type: return text(attribute.type);
    case Kind::Signature:
      list = "(" + text(attribute.inputs) + ") -> ";
      return list + results_text(attribute.results);
  }
  return list;
}

std::string MapAliases::entry_text(const Attribute& attribute) {
  if (attribute.kind == Attribute::Kind::Unit) return attribute.name;
  return attribute.name + " = " + text(attribute);
}

}  // namespace kumiko::mlir
