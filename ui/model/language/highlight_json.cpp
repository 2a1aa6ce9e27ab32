#include "core/base/ascii.hpp"
#include "ui/model/language/highlight.hpp"
#include "ui/model/language/json_token.hpp"

namespace kumiko::ui {
namespace {

Style style_of_json_token(std::string_view token, std::string_view next) {
  const char first = token.front();
  if (first == '"') return next == ":" ? Style::Name : Style::String;
  if (is_json_punctuation(first)) return Style::Punctuation;
  if (first == '-' || is_digit(first)) return Style::Number;
  return token == "true" || token == "false" || token == "null" ? Style::Keyword : Style::Plain;
}

}  // namespace

Styles highlight_json(std::string_view line, TextRange wanted) {
  Styles styles;
  for (std::string_view token = json_token(line, 0); !token.empty();) {
    const std::size_t end = end_of(token, line);
    if (end - token.size() >= wanted.end) break;
    const std::string_view next = json_token(line, end);
    if (end > wanted.begin)
      styles.push_back({{end - token.size(), end}, style_of_json_token(token, next)});
    token = next;
  }
  return styles;
}

}  // namespace kumiko::ui
