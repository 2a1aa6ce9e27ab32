#pragma once

#include <string>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/kernels/type.hpp"
#include "core/kernels/value.hpp"

namespace kumiko::lir {

/// Thrown at the first mistake in LIR text.
struct ParseError {
  Diagnostic diagnostic;
};

/// Reads the small parts of LIR text. White space and `#` comments may stand between any of them.
class TextCursor {
 public:
  TextCursor(std::string_view text, FileId file);

  bool at(std::string_view spelling) const { return text_.substr(at_).starts_with(spelling); }
  bool at_end() const { return at_ == text_.size(); }
  /// The next word or character.
  Span span() const;
  /// From `start` to the end of what was taken last.
  Span since(const Span& start) const;

  bool take(std::string_view spelling);
  void expect(std::string_view spelling);
  /// Letters, digits, `_`, and any of `also`.
  std::string_view name(std::string_view wanted, std::string_view also = "");
  std::string string();
  /// A key of `make_object`, bare or quoted.
  std::string key();
  Type type(int depth = 0);
  Value literal(TypeKind type);
  /// A literal, `::` and a type: the digits of a decimal must not pass through a float.
  std::pair<Value, Type> typed_literal();

  [[noreturn]] void fail_expected(std::string_view wanted) const;
  [[noreturn]] static void fail(const Span& where, std::string message, std::string hint = "");

 private:
  std::string_view take_bytes(std::size_t count);
  std::size_t name_size(std::string_view also) const;

  std::string_view text_;
  FileId file_;
  std::size_t at_ = 0;
  std::size_t last_end_ = 0;
};

}  // namespace kumiko::lir
