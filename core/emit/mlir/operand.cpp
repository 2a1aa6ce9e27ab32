#include "core/emit/mlir/operand.hpp"

#include <algorithm>

namespace kumiko::emit::mlir {
namespace {

/// Each becomes an SSA value or a column, and a hash of hashes can double them at every level.
constexpr std::size_t kMostMembers = 10'000;

std::size_t weight(const Operand& operand) {
  std::size_t total = 1;
  for (const Operand& member : operand.members) total += weight(member);
  return total;
}

/// A null that has the parts of `model`.
Operand null_like(Body& body, const Operand& model, const Operand& null) {
  Operand blank = map_parts(model, [&](const Name&, std::string_view type, const std::string&) {
    return body.zero(type);
  });
  blank.null = kTrue;
  blank.failed = null.failed;
  return blank;
}

}  // namespace

std::string_view Operand::type() const {
  switch (shape) {
    case Shape::Integer: return "i64";
    case Shape::Float: return "f64";
    case Shape::Boolean: return "i1";
    default: return "index";
  }
}

Shape scalar_shape(const Type& type) {
  switch (type.kind()) {
    case TypeKind::Integer: return Shape::Integer;
    case TypeKind::Float: return Shape::Float;
    case TypeKind::Boolean: return Shape::Boolean;
    default: throw Unsupported(describe(type));
  }
}

Operand convert(Body& body, Operand operand, const Type& type) {
  if (type.is(TypeKind::Decimal)) throw Unsupported(describe(type));
  if (!operand.is(Shape::Integer) || !type.is(TypeKind::Float)) return operand;
  operand.name = operand.facts.constant
                     ? body.floating(static_cast<double>(*operand.facts.constant))
                     : body.cast("arith.sitofp", operand.name, "i64", "f64");
  operand.shape = Shape::Float;
  operand.facts = {};
  return operand;
}

Operand as_scalar(Body& body, Operand operand, Shape shape) {
  if (operand.is(Shape::Null)) {
    operand.shape = shape;
    operand.name = body.zero(operand.type());
  }
  if (shape == Shape::Float) operand = convert(body, std::move(operand), TypeKind::Float);
  if (!operand.is(shape)) throw Unsupported("a value of type any");
  return operand;
}

Name truth(Body& body, const Operand& operand) {
  return body.both(as_scalar(body, operand, Shape::Boolean).name, body.negation(operand.null));
}

Name holds_failure(Body& body, const Operand& operand) {
  Name within = kFalse;
  for (const Operand& member : operand.members)
    within = body.either(within, holds_failure(body, member));
  return body.either(operand.failed, body.both(within, body.negation(operand.null)));
}

Operand choose(Body& body, const Name& condition, const Operand& a, const Operand& b) {
  if (a.is(Shape::Null) != b.is(Shape::Null))
    return a.is(Shape::Null) ? choose(body, condition, null_like(body, b, a), b)
                             : choose(body, condition, a, null_like(body, a, b));
  if (a.shape != b.shape || a.field != b.field || a.keys != b.keys ||
      a.members.size() != b.members.size())
    throw Unsupported("a choice between values of different types or shapes");
  Operand chosen{.shape = a.shape,
                 .name = body.choose(condition, a.name, b.name, a.type()),
                 .null = body.choose(condition, a.null, b.null, "i1"),
                 .failed = body.choose(condition, a.failed, b.failed, "i1"),
                 .field = a.field,
                 .keys = a.keys,
                 .facts = {.bits = std::max(a.facts.bits, b.facts.bits)}};
  for (std::size_t i = 0; i < a.members.size(); ++i)
    chosen.members.push_back(choose(body, condition, a.members[i], b.members[i]));
  return chosen;
}

Operand make_container(Shape shape, std::vector<Operand> members,
                       const std::vector<std::string>& keys) {
  Operand container{.shape = shape};
  if (shape == Shape::Tuple) container.members.swap(members);
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(keys[i], container.keys.size());
    if (is_new) {
      container.keys.push_back(keys[i]);
      container.members.emplace_back();
    }
    container.members[place->second] = members[i];
  }
  if (weight(container) > kMostMembers)
    throw Unsupported("a value of more than " + std::to_string(kMostMembers) + " members");
  return container;
}

Operand map_parts(const Operand& operand, const PartMap& map, const std::string& path) {
  const auto flag = [&](const Name& name, const char* suffix) {
    return name == kTrue || name == kFalse ? name : map(name, "i1", path + suffix);
  };
  Operand mapped{.shape = operand.shape,
                 .name = operand.name.empty() ? "" : map(operand.name, operand.type(), path),
                 .null = flag(operand.null, ".null"),
                 .failed = flag(operand.failed, ".failed"),
                 .field = operand.field,
                 .keys = operand.keys};
  for (std::size_t i = 0; i < operand.members.size(); ++i) {
    std::string step = path + ".";
    step += operand.is(Shape::Hash) ? identifier(operand.keys[i]) : std::to_string(i);
    mapped.members.push_back(map_parts(operand.members[i], map, step));
  }
  return mapped;
}

}  // namespace kumiko::emit::mlir
