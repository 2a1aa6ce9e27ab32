#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/mlir/ir/affine.hpp"
#include "core/mlir/ir/type.hpp"

namespace kumiko::mlir {

/// A fact about an op that is fixed in the text. Each kind uses the fields named beside it.
struct Attribute {
  enum class Kind : std::uint8_t {
    Unit,
    Number,      ///< `numbers[0]`, of `type`
    String,      ///< `text`, with its escapes as written
    Verbatim,    ///< `text`: a symbol, or an attribute of another dialect such as `#gpu.warp<x>`
    List,        ///< `items`
    Dictionary,  ///< `items`, each with a `name`
    Map,         ///< `map`
    Array,       ///< `array<i64: ..>`: `numbers`, of `type`
    Dense,       ///< `dense<..>`: `numbers`, or one for all, in the shape of `type`
    Type,        ///< `type`
    Signature,   ///< `inputs` and `results`
  };

  Kind kind = Kind::Unit;
  std::string name;
  std::string text;
  Type type;
  Integers numbers;  ///< As number.hpp describes.
  std::vector<Attribute> items;
  AffineMap map;
  Types inputs;
  Types results;

  Attribute();
  explicit Attribute(Kind of_kind, std::string with_text = "");
  // Out of line, because these are long and the browser would download each copy.
  Attribute(const Attribute& other);
  Attribute(Attribute&& other) noexcept;
  Attribute& operator=(const Attribute& other);
  Attribute& operator=(Attribute&& other) noexcept;
  ~Attribute();

  static Attribute number(std::int64_t value, Scalar scalar);
  static Attribute array(Integers values, Scalar scalar = Scalar::I64);
  static Attribute of(AffineMap affine_map);
  static Attribute of(const Type& of_type);
};

using Attributes = std::vector<Attribute>;

/// Gives each map a short name, which the printer defines at the top of the text.
class MapAliases {
 public:
  explicit MapAliases(bool of_2021) : of_2021_(of_2021) {}

  std::string name_of(const std::string& definition);
  const std::vector<std::string>& lines() const { return lines_; }

  std::string text(const Type& type);
  std::string text(const Types& types);
  /// What follows `->`: in brackets, unless it is one type.
  std::string results_text(const Types& types);
  std::string text(const Attribute& attribute);
  /// `name = value`.
  std::string entry_text(const Attribute& attribute);

 private:
  bool of_2021_;
  std::map<std::string, std::string> names_;
  std::vector<std::string> lines_;
};

/// `dense<..>` without its type.
std::string dense_text(const Attribute& dense);
/// Whether two attributes read the same. Null stands for one that is absent.
bool is_same(const Attribute* a, const Attribute* b);

}  // namespace kumiko::mlir
