#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/span.hpp"
#include "core/kernels/decimal.hpp"
#include "core/kernels/function.hpp"

namespace kumiko {

/// Where in the input a null was read, so that the error it causes can say so.
struct NullOrigin {
  std::string path;  ///< Such as `items[1].qty`.
  Span span;
};

/// An operation without an answer. It travels as a value and becomes a run error only if it reaches
/// an output, which is how eager code keeps the language's on-demand meaning.
struct Fault {
  std::string reason;  ///< Such as "modulo by zero".
  Span site;           ///< The operation that failed.
  std::shared_ptr<const NullOrigin> null_origin;
  /// The function that `reason` names, if it names one. The author may have called it otherwise.
  std::optional<Function> function;
};

enum class ValueKind : std::uint8_t {
  Null,
  Integer,
  Float,
  Decimal,
  String,
  Boolean,
  List,  ///< A tuple or a whole array.
  Object,
  Fault,
};

/// One value of any type. It never changes, and copies share its contents.
class Value {
 public:
  using Member = std::pair<std::string, Value>;

  Value() = default;
  static Value null_from(NullOrigin origin);
  static Value integer(std::int64_t value) { return Value(Storage(value)); }
  static Value floating(double value) { return Value(Storage(value)); }
  static Value decimal(Decimal value) { return Value(Storage(std::move(value))); }
  static Value boolean(bool value) { return Value(Storage(value)); }
  static Value string(std::string text);
  static Value list(std::vector<Value> items);
  /// The keys must differ; `make_hash` settles repeats.
  static Value object(std::vector<Member> members);
  static Value fault(Fault fault);

  ValueKind kind() const { return static_cast<ValueKind>(storage_.index()); }
  bool is(ValueKind wanted) const { return kind() == wanted; }
  bool is_number() const { return kind() >= ValueKind::Integer && kind() <= ValueKind::Decimal; }
  /// Null counts as false where a boolean is needed.
  bool is_true() const { return is(ValueKind::Boolean) && as_boolean(); }

  const std::shared_ptr<const NullOrigin>& null_origin() const { return std::get<0>(storage_); }
  std::int64_t as_integer() const { return std::get<std::int64_t>(storage_); }
  double as_float() const { return std::get<double>(storage_); }
  const Decimal& as_decimal() const { return std::get<Decimal>(storage_); }
  bool as_boolean() const { return std::get<bool>(storage_); }
  const std::string& as_string() const { return *std::get<Shared<std::string>>(storage_); }
  const Fault& as_fault() const { return *std::get<Shared<Fault>>(storage_); }
  std::span<const Value> items() const;
  std::span<const Member> members() const;
  /// The value under a key of an object, if there is one.
  const Value* find(std::string_view key) const;

  /// The first fault in this value, however deep, if there is one.
  const Value* first_fault() const;
  /// Whether it is or holds an infinite decimal, which no result may do.
  bool has_infinite_decimal() const;
  /// How deeply containers nest in it; 0 for a scalar.
  int depth() const;
  /// About the fewest bytes that it takes as JSON. Contents that are shared count each time, so
  /// this can be far more than it takes in memory.
  std::uint64_t bulk() const;

 private:
  template <class T>
  using Shared = std::shared_ptr<const T>;
  template <class Item>
  struct Container;
  // In the order of ValueKind.
  using Storage =
      std::variant<Shared<NullOrigin>, std::int64_t, double, Decimal, Shared<std::string>, bool,
                   Shared<Container<Value>>, Shared<Container<Member>>, Shared<Fault>>;

  explicit Value(Storage storage) : storage_(std::move(storage)) {}

  Storage storage_;
};

}  // namespace kumiko
