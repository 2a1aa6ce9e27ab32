#include "ui/model/editor/words.hpp"

#include "core/base/ascii.hpp"

namespace kumiko::ui {
namespace {

enum class ByteClass { Space, LineBreak, Word, Punctuation };

ByteClass class_of(char byte) {
  if (byte == '\n') return ByteClass::LineBreak;
  if (byte == ' ' || byte == '\t') return ByteClass::Space;
  return is_word_byte(byte) ? ByteClass::Word : ByteClass::Punctuation;
}

std::size_t skip_left(std::string_view text, std::size_t offset, ByteClass skipped) {
  while (offset > 0 && class_of(text[offset - 1]) == skipped) --offset;
  return offset;
}

std::size_t skip_right(std::string_view text, std::size_t offset, ByteClass skipped) {
  while (offset < text.size() && class_of(text[offset]) == skipped) ++offset;
  return offset;
}

}  // namespace

bool is_word_byte(char byte) {
  return is_word_character(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

std::size_t word_left(std::string_view text, std::size_t offset) {
  if (offset > 0 && text[offset - 1] == '\n') return offset - 1;
  offset = skip_left(text, offset, ByteClass::Space);
  if (offset == 0 || text[offset - 1] == '\n') return offset;
  return skip_left(text, offset, class_of(text[offset - 1]));
}

std::size_t word_right(std::string_view text, std::size_t offset) {
  if (offset < text.size() && text[offset] == '\n') return offset + 1;
  offset = skip_right(text, offset, ByteClass::Space);
  if (offset == text.size() || text[offset] == '\n') return offset;
  return skip_right(text, offset, class_of(text[offset]));
}

TextRange word_around(std::string_view text, std::size_t offset) {
  const ByteClass before = offset > 0 ? class_of(text[offset - 1]) : ByteClass::LineBreak;
  const ByteClass after = offset < text.size() ? class_of(text[offset]) : ByteClass::LineBreak;
  const ByteClass chosen =
      before == ByteClass::Word || after == ByteClass::LineBreak ? before : after;
  if (chosen == ByteClass::LineBreak) return {offset, offset};
  return {skip_left(text, offset, chosen), skip_right(text, offset, chosen)};
}

}  // namespace kumiko::ui
