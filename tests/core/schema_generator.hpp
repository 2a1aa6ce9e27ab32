#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "core/kernels/type.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {

/// Makes random schemas that compile, and inputs for them that are ragged, empty, incomplete or
/// extreme. The same seed gives the same ones on every target.
class SchemaGenerator {
 public:
  explicit SchemaGenerator(std::uint32_t seed) : random_(seed) {}

  std::string make_schema();
  /// One kind of array in it has about `long_length` elements, if that is given.
  std::string make_input(std::size_t long_length = 0);
  /// What the schemas import.
  static Modules modules();

  std::size_t below(std::size_t count) { return random_() % count; }

 private:
  struct Name {
    std::string text;
    TypeKind type;
  };

  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }
  std::string declaration(const std::string& name, bool is_output);
  /// Fills in a pattern of schema_grammar.hpp that is of this kind.
  std::string fill(std::string_view pattern, char kind, int depth);
  std::string call_of(std::string_view function);
  std::string expression(char kind, int depth);
  std::string new_expression(char kind, int depth);
  std::string leaf(char kind);
  std::string data(char kind);

  std::mt19937 random_;
  std::vector<Name> names_;
  std::map<char, std::vector<std::string>> said_;  ///< The expressions so far, by kind.
  /// Paths with this in them are preferred, so that declarations meet on the same arrays.
  std::string favourite_;
  std::size_t oddness_ = 0;  ///< One value in this many is null or extreme.
  char long_kind_ = 0;
  std::size_t long_length_ = 0;
};

}  // namespace kumiko::testing
