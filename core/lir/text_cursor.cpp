#include "core/lir/text_cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/base/limits.hpp"
#include "core/base/quote.hpp"
#include "core/base/utf8.hpp"
#include "core/kernels/number_text.hpp"

namespace kumiko::lir {
namespace {

std::optional<Value> bare_literal(std::string_view text, TypeKind type) {
  if (text == "nil") return Value();
  if (text == "true" || text == "false") return Value::boolean(text == "true");
  if (text == "NaN" || text == "Infinity" || text == "-Infinity")
    return Value::floating(parse_float(text));
  if (!Decimal::is_well_formed(text)) return std::nullopt;
  if (type == TypeKind::Decimal) {
    const std::optional<Decimal> decimal = Decimal::parse(text);
    return decimal ? std::optional(Value::decimal(*decimal)) : std::nullopt;
  }
  if (text.find_first_of(".eE") != std::string_view::npos)
    return Value::floating(parse_float(text));
  std::int64_t whole = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), whole).ec != std::errc())
    return std::nullopt;
  return Value::integer(whole);
}

Value read_bare(std::string_view text, TypeKind type, const Span& span) {
  if (const std::optional<Value> literal = bare_literal(text, type)) return *literal;
  TextCursor::fail(span, fmt::format("`{}` is not a literal, or is too large", shortened(text)));
}

}  // namespace

TextCursor::TextCursor(std::string_view text, FileId file) : text_(text), file_(file) {
  take_bytes(0);
}

std::string_view TextCursor::take_bytes(std::size_t count) {
  const std::string_view taken = text_.substr(at_, count);
  last_end_ = at_ += taken.size();
  while (true) {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    if (!at("#")) return taken;
    at_ = std::min(text_.find('\n', at_), text_.size());
  }
}

std::size_t TextCursor::name_size(std::string_view also) const {
  const std::string_view rest = text_.substr(at_);
  return static_cast<std::size_t>(
      std::ranges::find_if_not(rest,
                               [&](char c) {
                                 return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                                        (c >= '0' && c <= '9') || c == '_' ||
                                        also.find(c) != std::string_view::npos;
                               }) -
      rest.begin());
}

Span TextCursor::span() const {
  const std::size_t size = at_end() ? 0 : std::max(name_size("%."), utf8::decode(text_, at_).size);
  return {file_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(at_ + size)};
}

Span TextCursor::since(const Span& start) const {
  return {file_, start.begin, static_cast<std::uint32_t>(last_end_)};
}

bool TextCursor::take(std::string_view spelling) {
  if (!at(spelling)) return false;
  take_bytes(spelling.size());
  return true;
}

void TextCursor::expect(std::string_view spelling) {
  if (!take(spelling)) fail_expected(fmt::format("`{}`", spelling));
}

std::string_view TextCursor::name(std::string_view wanted, std::string_view also) {
  const std::size_t size = name_size(also);
  if (size == 0) fail_expected(wanted);
  return take_bytes(size);
}

std::string TextCursor::string() {
  if (!at("\"")) fail_expected("a string in double quotes");
  std::string contents;
  for (std::size_t i = at_ + 1; i < text_.size() && text_[i] != '\n'; ++i) {
    if (text_[i] == '"') {
      take_bytes(i + 1 - at_);
      return contents;
    }
    const bool escaped = text_[i] == '\\' && i + 1 < text_.size();
    if (escaped) ++i;
    if (escaped && text_[i] == 'u') {
      const std::string_view hex = text_.substr(i + 1, 4);
      std::uint32_t code = 0;
      const char* const end = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr;
      if (end - hex.data() != 4 || (code >= 0xD800 && code <= 0xDFFF))
        fail(span(), "`\\u` needs the four hex digits of a character");
      utf8::append(contents, code);
      i += 4;
      continue;
    }
    const std::size_t control =
        escaped ? std::string_view("ntrabfve").find(text_[i]) : std::string_view::npos;
    contents += control == std::string_view::npos ? text_[i] : "\n\t\r\a\b\f\v\x1b"[control];
  }
  fail(span(), "this string is not closed");
}

std::string TextCursor::key() {
  if (at("\"")) return string();
  const std::string_view bare = text_.substr(at_, text_.find_first_of(":,{}\n", at_) - at_);
  if (bare.empty()) fail_expected("a key");
  return std::string(take_bytes(bare.find_last_not_of(" \t\r") + 1));
}

Type TextCursor::type(int depth) {
  const Span start = span();
  const std::string_view word = name("a type");
  const std::optional<TypeKind> kind = type_named(word == "object" ? "hash" : word);
  if (!kind) fail(start, fmt::format("unknown type `{}`", shortened(word)));
  if (*kind != TypeKind::Tuple) return *kind;
  if (depth >= limits::kNesting) fail(start, "this type nests too deeply");
  expect("<");
  std::vector<Type> members;
  while (!take(">")) {
    if (!members.empty()) expect(",");
    members.push_back(type(depth + 1));
  }
  return Type::tuple(std::move(members)).as_printed();
}

Value TextCursor::literal(TypeKind type) {
  if (at("\"")) return Value::string(string());
  const Span start = span();
  const std::string_view text = name("a literal", "+-.");
  return read_bare(text, type, since(start));
}

std::pair<Value, Type> TextCursor::typed_literal() {
  const Span start = span();
  const bool is_string = at("\"");
  std::string text = is_string ? string() : std::string(name("a literal", "+-."));
  const Span written = since(start);
  expect("::");
  Type stated = type();
  Value value =
      is_string ? Value::string(std::move(text)) : read_bare(text, stated.kind(), written);
  return {std::move(value), std::move(stated)};
}

void TextCursor::fail_expected(std::string_view wanted) const {
  const Span where = span();
  const std::string_view next = text_.substr(where.begin, where.end - where.begin);
  std::string found = at_end() ? "the end of the file" : fmt::format("`{}`", shortened(next));
  if (utf8::length(next) == 1) found = utf8::describe(utf8::decode(next, 0).code);
  fail(where, fmt::format("expected {}, found {}", wanted, found));
}

void TextCursor::fail(const Span& where, std::string message, std::string hint) {
  throw ParseError{{.code = "lir-syntax",
                    .message = std::move(message),
                    .span = where,
                    .hint = std::move(hint)}};
}

}  // namespace kumiko::lir
