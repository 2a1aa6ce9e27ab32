#include "core/kernels/compare.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace kumiko {
namespace {

std::partial_ordering compare_with_decimal(const Value& number, const Decimal& decimal) {
  if (number.is(ValueKind::Integer)) return Decimal(number.as_integer()) <=> decimal;
  if (number.is(ValueKind::Decimal)) return number.as_decimal() <=> decimal;
  const std::optional<Decimal> promoted = Decimal::from_float(number.as_float());
  return promoted ? *promoted <=> decimal : std::partial_ordering::unordered;
}

bool equal_objects(const Value& a, const Value& b) {
  if (a.members().size() != b.members().size()) return false;
  std::unordered_map<std::string_view, const Value*> others;
  for (const auto& [key, value] : b.members()) others.emplace(key, &value);
  return std::ranges::all_of(a.members(), [&](const Value::Member& member) {
    const auto other = others.find(member.first);
    return other != others.end() && equal(member.second, *other->second);
  });
}

}  // namespace

std::partial_ordering compare(std::int64_t a, double b) {
  const auto rounded = static_cast<double>(a);
  if (rounded != b) return rounded <=> b;
  // They round to the same double, so b is whole, and fits unless it is 2^63.
  return b == 0x1p63 ? std::partial_ordering::less : a <=> static_cast<std::int64_t>(b);
}

std::partial_ordering compare(const Value& a, const Value& b) {
  // UTF-8 bytes sort in the order of their code points.
  if (a.is(ValueKind::String) && b.is(ValueKind::String))
    return a.as_string().compare(b.as_string()) <=> 0;
  if (!a.is_number() || !b.is_number()) return std::partial_ordering::unordered;
  if (a.kind() > b.kind()) return 0 <=> compare(b, a);
  if (b.is(ValueKind::Decimal)) return compare_with_decimal(a, b.as_decimal());
  if (b.is(ValueKind::Integer)) return a.as_integer() <=> b.as_integer();
  if (a.is(ValueKind::Integer)) return compare(a.as_integer(), b.as_float());
  return a.as_float() <=> b.as_float();
}

bool equal(const Value& a, const Value& b) {
  if (a.is_number()) return std::is_eq(compare(a, b));
  if (a.kind() != b.kind()) return false;
  switch (a.kind()) {
    case ValueKind::Null: return true;
    case ValueKind::String: return a.as_string() == b.as_string();
    case ValueKind::Boolean: return a.as_boolean() == b.as_boolean();
    case ValueKind::List: return std::ranges::equal(a.items(), b.items(), equal);
    case ValueKind::Object: return equal_objects(a, b);
    default: return false;
  }
}

}  // namespace kumiko
