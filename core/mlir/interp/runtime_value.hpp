#pragma once

#include <memory>
#include <span>

#include "core/mlir/ir/ir.hpp"

/// The values that an MLIR program holds while it runs.
namespace kumiko::mlir {

enum class Problem : std::uint8_t {
  None,
  Unwritten,  ///< It may still be copied; that leaves the copy unwritten.
  UnwrittenOperand,
  OutOfBounds,
  Freed,
  ZeroDivisor,
  Overflow,
};

/// An op without an answer. It travels as a value, and is an error only once it is stored, returned
/// or steers the program.
struct Fault {
  Problem problem = Problem::None;
  const Op* op = nullptr;
  std::int64_t position = 0;  ///< For `OutOfBounds`, like the size.
  std::int64_t size = 0;

  explicit operator bool() const { return problem != Problem::None; }
  [[noreturn]] void raise(const Span& use) const;
};

/// Counts the bytes of the buffers that are alive.
using Heap = std::shared_ptr<std::size_t>;

struct Buffer {
  /// Throws a Failure at `site` if the heap would grow beyond its limit.
  Buffer(Heap of_heap, std::int64_t size, const Span& site);
  ~Buffer() { release(); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  void release();

  Heap heap;
  std::vector<std::uint8_t> bytes;
  std::vector<bool> is_written;  ///< For each byte.
  bool is_freed = false;
  bool can_be_freed = false;
  bool is_constant = false;
};

struct RuntimeValue;

/// A memref, or a tensor, whose buffer then never changes.
struct View {
  std::shared_ptr<Buffer> buffer;
  Scalar element = Scalar::Index;
  std::int64_t base = 0;  ///< In bytes; the layout counts elements from there.
  Integers sizes;
  Layout layout;

  /// A new buffer, row after row.
  static View allocate(const Heap& heap, Scalar element, const Integers& sizes, const Span& site);

  /// `op` is blamed for what goes wrong: by a fault in a load, by a Failure in a store.
  RuntimeValue load(std::span<const std::int64_t> place, const Op& op) const;
  void store(std::span<const std::int64_t> place, const RuntimeValue& value, const Op& op) const;
  /// The sizes must agree.
  void copy_from(const View& source, const Op& op) const;

 private:
  std::size_t address(std::span<const std::int64_t> place, Fault& fault) const;
};

struct RuntimeValue {
  std::int64_t number = 0;  ///< As number.hpp describes.
  Fault fault;
  std::shared_ptr<const View> view;
  const Op* text = nullptr;  ///< For a pointer, the `llvm.mlir.global` that it points at.

  static RuntimeValue of(View view) {
    return {.view = std::make_shared<const View>(std::move(view))};
  }
};

/// Moves to the next place in row order, and gives false after the last.
bool next_place(Integers& place, const Integers& sizes);

}  // namespace kumiko::mlir
