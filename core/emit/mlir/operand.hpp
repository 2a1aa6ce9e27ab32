#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "core/emit/mlir/body.hpp"
#include "core/sema/trees/inputs.hpp"

namespace kumiko::emit::mlir {

/// This is thrown for anything that MLIR cannot hold, and is reported at the op being written.
class Unsupported : public std::exception {
 public:
  explicit Unsupported(std::string thing) : thing_(std::move(thing)) {}
  const char* what() const noexcept override { return thing_.c_str(); }

 private:
  std::string thing_;
};

enum class Shape : std::uint8_t { Null, Integer, Float, Boolean, Input, Tuple, Hash };

/// The length of any array fits in this many bits.
inline constexpr int kLengthBits = 48;

/// An operand is the group of SSA values that stands for one LIR register. A tuple or hash is its
/// members side by side, and an array or hash of the input is a position in the columns.
struct Operand {
  Shape shape = Shape::Null;
  /// The scalar. For `Input`, its position along the array that holds it, if one does.
  Name name;
  Name null = kFalse;
  /// A run error is a flag, as it is a value in LIR, so that it counts only where it is needed.
  Name failed = kFalse;

  sema::FieldId field;
  std::vector<Operand> members;
  std::vector<std::string> keys;

  /// These facts about an integer let checks be left out. They identify an array by its end offset.
  struct Facts {
    std::optional<std::int64_t> constant;
    int bits = 63;  ///< Its size is at most 2 to this power.
    Name length_of;
    Name last_of;
    Name inside;    ///< The integer is a valid index into this array.
    Name position;  ///< That index, as a position in the columns.
  } facts;

  bool is(Shape wanted) const { return shape == wanted; }
  bool is_number() const { return is(Shape::Integer) || is(Shape::Float); }
  /// The MLIR type of `name`.
  std::string_view type() const;
};

inline Operand null_operand() { return {.null = kTrue}; }

/// Throws for a type that is no integer, float or boolean.
Shape scalar_shape(const Type& type);

/// Makes an integer a float if `type` is float, and leaves all else alone.
Operand convert(Body& body, Operand operand, const Type& type);
/// Gives the operand as a scalar of that shape. One that can only be null gets a zero as its value.
Operand as_scalar(Body& body, Operand operand, Shape shape);
/// Null counts as false.
Name truth(Body& body, const Operand& operand);
/// Whether it, or any member however deep, has failed.
Name holds_failure(Body& body, const Operand& operand);
Operand choose(Body& body, const Name& condition, const Operand& a, const Operand& b);
Operand make_container(Shape shape, std::vector<Operand> members,
                       const std::vector<std::string>& keys = {});

/// Replaces each SSA value of an operand, but for flags that are constant. `path` is the chain of
/// members that leads to it, such as `.total.null`.
using PartMap = std::function<Name(const Name&, std::string_view type, const std::string& path)>;
Operand map_parts(const Operand& operand, const PartMap& map, const std::string& path = "");

}  // namespace kumiko::emit::mlir
