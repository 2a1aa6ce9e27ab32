#include "core/engine/storage/tags.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/engine/storage/limit_error.hpp"

namespace kumiko::engine {
namespace {

constexpr Tag kFirstFault = 2;
constexpr std::uint32_t kNullLength = 4;

Tag origin_bits(const std::shared_ptr<const NullOrigin>& origin) {
  return origin ? origin_at(origin->span.begin) : 0;
}

}  // namespace

Tag TagTable::tag(const Value& value) {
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

Value TagTable::value(Tag tag) const {
  const auto offset = static_cast<std::uint32_t>(tag >> 32);
  const NullOrigin origin{.span = {input_file_, offset, offset + kNullLength}};
  if (is_null(tag)) return offset == 0 ? Value() : Value::null_from(origin);
  Fault fault = faults_[static_cast<std::size_t>((tag & kCauseBits) - kFirstFault)].as_fault();
  fault.null_origin = offset == 0 ? nullptr : std::make_shared<const NullOrigin>(origin);
  return Value::fault(std::move(fault));
}

}  // namespace kumiko::engine
