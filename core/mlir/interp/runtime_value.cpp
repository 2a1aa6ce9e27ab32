#include "core/mlir/interp/runtime_value.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/limits.hpp"
#include "core/mlir/ir/number.hpp"

namespace kumiko::mlir {
namespace {

constexpr std::size_t kMostBytes = 8 * limits::kInterpretedValues;

std::string reason_of(const Fault& fault) {
  switch (fault.problem) {
    case Problem::OutOfBounds:
      return "is out of bounds: it asks for position " + std::to_string(fault.position) + " of " +
             std::to_string(fault.size);
    case Problem::Freed: return "touches memory that has been freed";
    case Problem::ZeroDivisor:
      return fault.op->form() == Form::Binary ? "divides by zero"
                                              : "divides by a number that is not above zero";
    case Problem::Overflow: return "has a result that does not fit its type";
    default: return "reads memory that nothing has been written to";
  }
}

}  // namespace

void Fault::raise(const Span& use) const {
  fail("run", op->name_span, "`" + std::string(op->info->name) + "` " + reason_of(*this),
       use == op->name_span ? Note() : Note{use, "that counts, because the value is used here"});
}

Buffer::Buffer(Heap of_heap, std::int64_t size, const Span& site) : heap(std::move(of_heap)) {
  if (size < 0 || static_cast<std::uint64_t>(size) > kMostBytes - *heap)
    fail("limit", site,
         "the interpreter would hold more than " + std::to_string(kMostBytes / 1'000'000) + " MB");
  bytes.resize(static_cast<std::size_t>(size));
  is_written.resize(bytes.size());
  *heap += bytes.size();
}

void Buffer::release() {
  *heap -= bytes.size();
  bytes = std::vector<std::uint8_t>();
  is_written = std::vector<bool>();
  is_freed = true;
}

View View::allocate(const Heap& heap, Scalar element, const Integers& sizes, const Span& site) {
  return {.buffer = std::make_shared<Buffer>(
              heap, static_product(element_count(sizes), byte_width(element)), site),
          .element = element,
          .sizes = sizes,
          .layout = Type{.shape = sizes}.actual_layout()};
}

std::size_t View::address(std::span<const std::int64_t> place, Fault& fault) const {
  std::int64_t position = layout.offset;
  for (std::size_t d = 0; d < place.size(); ++d) {
    if (place[d] < 0 || place[d] >= sizes[d])
      fault = {Problem::OutOfBounds, fault.op, place[d], sizes[d]};
    position = static_sum(position, static_product(place[d], layout.strides[d]));
  }
  if (buffer->is_freed) fault.problem = Problem::Freed;
  // A view may reach beyond its buffer, as long as no access does.
  const std::int64_t room =
      std::max<std::int64_t>(std::ssize(buffer->bytes) - base, 0) / byte_width(element);
  if (!fault && (position < 0 || position >= room))
    fault = {Problem::OutOfBounds, fault.op, position, room};
  return fault ? 0 : static_cast<std::size_t>(base + position * byte_width(element));
}

RuntimeValue View::load(std::span<const std::int64_t> place, const Op& op) const {
  RuntimeValue loaded{.fault = {.op = &op}};
  const std::size_t at = address(place, loaded.fault);
  if (loaded.fault) return loaded;
  std::uint64_t bits = 0;
  const auto width = static_cast<std::size_t>(byte_width(element));
  std::memcpy(&bits, &buffer->bytes[at], width);
  loaded.number = decode(bits, element);
  for (std::size_t i = 0; i < width; ++i)
    if (!buffer->is_written[at + i]) loaded.fault.problem = Problem::Unwritten;
  return loaded;
}

void View::store(std::span<const std::int64_t> place, const RuntimeValue& value,
                 const Op& op) const {
  if (value.fault && value.fault.problem != Problem::Unwritten) value.fault.raise(op.name_span);
  Fault fault{.op = &op};
  const std::size_t at = address(place, fault);
  if (fault) fault.raise(op.name_span);
  if (buffer->is_constant) op.refuse("writes to a constant");
  const std::uint64_t bits = encode(value.number, element);
  const auto width = static_cast<std::size_t>(byte_width(element));
  std::memcpy(&buffer->bytes[at], &bits, width);
  for (std::size_t i = 0; i < width; ++i) buffer->is_written[at + i] = !value.fault;
}

void View::copy_from(const View& source, const Op& op) const {
  if (source.sizes != sizes)
    op.refuse("copies [" + sizes_text(source.sizes) + "] elements into [" + sizes_text(sizes) +
              "]");
  if (element_count(sizes) == 0) return;
  Integers place(sizes.size());
  do store(place, source.load(place, op), op);
  while (next_place(place, sizes));
}

bool next_place(Integers& place, const Integers& sizes) {
  for (std::size_t d = place.size(); d-- > 0;) {
    if (++place[d] < sizes[d]) return true;
    place[d] = 0;
  }
  return false;
}

}  // namespace kumiko::mlir
