#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/listing.hpp"

namespace kumiko::emit::mlir {

/// An SSA value as it is written, with its `%`.
using Name = std::string;
inline constexpr const char* kTrue = "%true";
inline constexpr const char* kFalse = "%false";

/// `text` with an underscore for each character that is no letter or digit.
std::string identifier(std::string_view text);

/// Gives out each name once.
class Names {
 public:
  Name fresh(const std::string& stem);

 private:
  std::unordered_map<Name, std::size_t> uses_;
};

/// A body collects the statements of one function. A calculation that is in scope is not written
/// twice, and one that nothing uses is dropped, so callers ask for whatever they might need.
/// Compilers evaluate arguments in different orders, so at most one argument of a call may add
/// statements.
class Body {
 public:
  Body();

  /// Says where the statements that follow come from, and what to call their results.
  void attribute_to(const Span& source, std::uint32_t subject, std::string_view stem);
  Name fresh(std::string_view stem = "");

  Name pure(const std::string& calculation, std::string_view stem = "");
  /// Defines a name of the caller's choice, before all else but the constants.
  void define_first(const Name& name, const std::string& calculation);
  /// Gives the statement's number, for `rewrite`. The text may have several lines, or none.
  std::size_t effect(std::string text);
  void rewrite(std::size_t statement, std::string text);
  /// A statement that ends in `{`.
  std::size_t open(std::string header);
  void close(std::string footer = "}");

  Name index(std::int64_t value);
  Name integer(std::int64_t value);
  Name floating(double value);
  Name zero(std::string_view type);

  Name binary(std::string_view op, const Name& a, const Name& b, std::string_view type);
  Name compare(std::string_view predicate, const Name& a, const Name& b, std::string_view type);
  Name cast(std::string_view op, const Name& value, std::string_view from, std::string_view to);
  /// Gives zero, and reads nothing, where `missing` holds.
  Name load(const Name& column, const std::string& subscripts, const std::string& column_type,
            std::string_view type, const Name& missing, std::string_view stem = "");

  // These write nothing where a constant settles the answer.
  Name both(const Name& a, const Name& b);
  Name either(const Name& a, const Name& b);
  Name negation(const Name& flag);
  Name choose(const Name& condition, const Name& a, const Name& b, std::string_view type);
  Name plus(const Name& position, const Name& distance);
  Name minus(const Name& position, const Name& distance);

  /// Drops the calculations that nothing uses, and gives every name and symbol that is left.
  std::unordered_set<Name> prune();
  void write(Listing& listing) const;

 private:
  struct Statement {
    std::size_t depth = 0;
    std::string text;
    Name result;  ///< Set if the statement does nothing but define it.
    Span source;
    std::uint32_t subject = ListingLine::kNoSubject;
    bool is_used = true;
  };

  Statement statement(std::size_t depth, std::string text, Name result = "") const;
  Name constant(const std::string& literal, const std::string& stem);

  Names names_;
  std::vector<Statement> constants_;
  std::vector<Statement> prologue_;
  std::vector<Statement> statements_;
  /// For each open region, the calculations made in it.
  std::vector<std::unordered_map<std::string, Name>> scopes_;

  Span source_;
  std::uint32_t subject_ = ListingLine::kNoSubject;
  std::string stem_ = "v";
};

/// Adds a text of several lines, each at its own indentation beyond `depth`.
void add_lines(Listing& listing, std::size_t depth, std::string_view text, const Span& source = {},
               std::uint32_t subject = ListingLine::kNoSubject);

/// A float as MLIR reads it.
std::string float_literal(double value);

}  // namespace kumiko::emit::mlir
