#include "core/input/scanner.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/utf8.hpp"
#include "core/input/syntax_errors.hpp"

namespace kumiko::input {
namespace {

constexpr std::size_t kUnicodeEscapeSize = 6;

bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code < 0xDC00; }
bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code < 0xE000; }

}  // namespace

word::Word Scanner::last_word() const {
  std::array<char, word::kBytes> padded{};
  std::copy(at_, end_, padded.begin());
  return word::load(padded.data());
}

std::string_view Scanner::unusual_string(const char* first, Surrogates surrogates) {
  const auto opening = static_cast<std::size_t>(first - begin_) - 1;
  unescaped_.assign(first, at_);
  while (current() != '"') {
    if (at_end() || *at_ == '\n' || *at_ == '\r') refuse_unclosed_string(*this, opening);
    const char* plain = at_;
    if (*at_ == '\\') {
      take_escape(surrogates);
      plain = at_;
    } else {
      const utf8::Decoded next = utf8::decode(text(), offset());
      if (!next.valid || next.code < ' ') refuse_character_in_string(*this);
      at_ += next.size;
    }
    skip_plain_text();
    unescaped_.append(plain, at_);
  }
  ++at_;
  return unescaped_;
}

void Scanner::take_escape(Surrogates surrogates) {
  const std::size_t start = offset();
  constexpr std::string_view kLetters = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  if (const std::size_t found = kLetters.find(end_ - at_ > 1 ? at_[1] : '\0');
      found != std::string_view::npos) {
    unescaped_ += kMeanings[found];
    at_ += 2;
    return;
  }
  char32_t code = take_code_unit();
  if (is_high_surrogate(code) && text().substr(offset()).starts_with("\\u")) {
    if (const char32_t low = take_code_unit(); is_low_surrogate(low)) {
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    } else {
      at_ -= kUnicodeEscapeSize;
    }
  }
  if (is_high_surrogate(code) || is_low_surrogate(code)) {
    if (surrogates == Surrogates::Refuse) refuse_lone_surrogate(*this, start);
    code = 0xFFFD;
  }
  utf8::append(unescaped_, code);
}

char32_t Scanner::take_code_unit() {
  if (static_cast<std::size_t>(end_ - at_) < kUnicodeEscapeSize || at_[1] != 'u')
    refuse_escape(*this);
  std::uint32_t code = 0;
  const char* after = at_ + kUnicodeEscapeSize;
  if (std::from_chars(at_ + 2, after, code, 16).ptr != after) refuse_escape(*this);
  at_ = after;
  return code;
}

void Scanner::skip_exponent(const char* first) {
  ++at_;
  if (current() == '+' || current() == '-') ++at_;
  std::uint64_t ignored = 0;
  if (take_digits(ignored) == 0) refuse_number(first);
}

void Scanner::refuse_number(const char* first) const {
  refuse_malformed_number(*this, static_cast<std::size_t>(first - begin_));
}

}  // namespace kumiko::input
