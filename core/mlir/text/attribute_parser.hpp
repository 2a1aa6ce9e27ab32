#pragma once

#include <map>
#include <string_view>

#include "core/mlir/ir/attribute.hpp"
#include "core/mlir/text/cursor.hpp"

namespace kumiko::mlir {

/// Reads types, attributes and affine maps, and remembers their aliases.
class AttributeParser {
 public:
  explicit AttributeParser(Cursor& cursor) : in_(cursor) {}

  /// `#name = ...` or `!name = ...`.
  void alias_definition();

  Type type();
  /// One or more, separated by commas.
  Types types();
  /// One type, or any number in brackets.
  Types result_types();
  Attribute signature();

  Attribute attribute();
  /// `{..}`, or an alias of one.
  Attribute dictionary();
  AffineMap map();
  /// What follows the word `dense`. Its type comes last, unless that is known.
  Attribute dense(const Type* known);
  /// `[1, 2]`.
  Integers integer_list();
  /// Takes a `loc(..)` if one is next.
  void skip_location();

 private:
  struct Literal {
    std::string_view text;
    Span span;
  };
  struct Alias {
    Attribute value;
    std::size_t size;  ///< Of its text, with the aliases in that written out.
  };

  Type shaped_type(Type::Kind kind);
  Layout layout(const Type& type);
  Integers sizes();
  std::int64_t size();

  Attribute hash_attribute();
  Attribute dictionary_entries();
  Attribute array();
  void dense_items(std::size_t depth, Integers& shape, std::vector<Literal>& literals);
  Literal literal();
  static std::int64_t value_of(const Literal& literal, Scalar type);

  AffineMap map_body();
  AffineExpr sum();
  AffineExpr product();
  AffineExpr factor();
  void count_operator();

  Cursor& in_;
  std::map<std::string_view, Alias> aliases_;
  std::map<std::string_view, Type> type_aliases_;
  std::size_t expanded_size_ = 0;

  // Of the map being read.
  std::vector<std::string_view> input_names_;
  std::size_t dimensions_ = 0;
  int operators_ = 0;
};

}  // namespace kumiko::mlir
