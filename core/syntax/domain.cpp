#include "core/syntax/domain.hpp"

#include <algorithm>

#include "core/kernels/compare.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::ast {

bool Domain::contains(const Value& value) const {
  if (!is_range)
    return std::ranges::any_of(values, [&](const Value& allowed) { return equal(allowed, value); });
  const std::partial_ordering against_end = compare(value, values.back());
  return std::is_gteq(compare(value, values.front())) &&
         (excludes_end ? std::is_lt(against_end) : std::is_lteq(against_end));
}

std::string Domain::text() const {
  if (is_range)
    return literal_text(values.front()) + (excludes_end ? "..." : "..") +
           literal_text(values.back());
  std::string list;
  for (const Value& value : values) list += (list.empty() ? "" : ", ") + literal_text(value);
  return "[" + list + "]";
}

}  // namespace kumiko::ast
