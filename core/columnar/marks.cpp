#include "core/columnar/marks.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/columnar/limit_error.hpp"

namespace kumiko::columnar {
namespace {

constexpr Mark kFirstFault = 2;
constexpr std::uint32_t kNullLength = 4;

Mark origin_bits(const std::shared_ptr<const NullOrigin>& origin) {
  return origin ? origin_at(origin->span.begin) : 0;
}

}  // namespace

Mark Marks::mark(const Value& value) {
  if (value.is(ValueKind::Null)) return kNull | origin_bits(value.null_origin());
  if (!value.is(ValueKind::Fault)) return 0;
  const Fault& fault = value.as_fault();
  const auto [entry, is_new] =
      known_.try_emplace({fault.site.file, fault.site.begin, fault.site.end, fault.reason},
                         kFirstFault + faults_.size());
  if (is_new) faults_.push_back(value);
  if (faults_.size() > limits::kDistinctFaults) {
    throw LimitError(fmt::format("operations fail in more than {} different ways, such as: {}",
                                 limits::kDistinctFaults, fault.reason));
  }
  return entry->second | origin_bits(fault.null_origin);
}

Value Marks::value(Mark mark) const {
  const auto offset = static_cast<std::uint32_t>(mark >> 32);
  const NullOrigin origin{.span = {input_file_, offset, offset + kNullLength}};
  if (is_null(mark)) return offset == 0 ? Value() : Value::null_from(origin);
  Fault fault = faults_[static_cast<std::size_t>((mark & kCauseBits) - kFirstFault)].as_fault();
  fault.null_origin = offset == 0 ? nullptr : std::make_shared<const NullOrigin>(origin);
  return Value::fault(std::move(fault));
}

}  // namespace kumiko::columnar
