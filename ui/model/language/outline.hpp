#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/syntax/ast.hpp"
#include "core/syntax/lexer.hpp"
#include "ui/model/editor/text_buffer.hpp"

// An outline is what the editor knows of a schema: its tokens, declarations and names.

namespace kumiko::ui {

/// Something that a piece of a schema names.
struct Symbol {
  enum class Kind { Declaration, Field, Index, Function, Import, Module, Option };

  Kind kind = Kind::Declaration;
  TextRange range;
  std::string name;
  std::vector<std::string> path;  ///< Of a field, or of the array that an index belongs to.
  std::string module;             ///< The file of an import or a module.
  std::optional<TextRange> definition;
};

inline TextRange range_of(const Span& span) { return {span.begin, span.end}; }

/// What can be told of a schema from its text alone, even while that is broken.
class Outline {
 public:
  explicit Outline(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const ast::Schema& schema() const { return schema_; }
  [[nodiscard]] bool has_syntax_errors() const { return has_syntax_errors_; }
  /// Without the comments.
  [[nodiscard]] const std::vector<syntax::Token>& tokens() const { return tokens_; }
  [[nodiscard]] std::string_view spelling(std::size_t token) const;

  [[nodiscard]] bool is_in_comment_or_string(std::size_t offset) const;
  /// Whether a token is the `module` of a Ruby wrapper. Further on it is an ordinary name.
  [[nodiscard]] bool opens_ruby_module(std::size_t token) const;
  /// From `input` to the end of its block, if that is closed.
  [[nodiscard]] std::optional<TextRange> input_block() const;
  [[nodiscard]] const ast::Field* field(std::span<const std::string> path) const;
  [[nodiscard]] const ast::Declaration* declaration(std::string_view name) const;
  /// Each index name, with the path of its array.
  [[nodiscard]] std::vector<Symbol> indexes() const;
  [[nodiscard]] std::vector<std::string> imported_files() const;

  /// The steps of the path `input.a.b` whose last word is `token`, if it is one.
  [[nodiscard]] std::optional<std::vector<std::string>> path_ending_at(std::size_t token) const;
  /// The last token that starts before `offset`.
  [[nodiscard]] std::optional<std::size_t> token_before(std::size_t offset) const;
  /// What the character at `offset` is part of.
  [[nodiscard]] std::optional<Symbol> symbol_at(std::size_t offset) const;

 private:
  [[nodiscard]] std::optional<Symbol> defined_at(TextRange range) const;
  [[nodiscard]] std::optional<Symbol> called(std::string_view name, TextRange range) const;

  std::string text_;
  ast::Schema schema_;
  bool has_syntax_errors_ = false;
  std::vector<syntax::Token> tokens_;
  std::vector<syntax::Token> comments_and_strings_;
};

}  // namespace kumiko::ui
