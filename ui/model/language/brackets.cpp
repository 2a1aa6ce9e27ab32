#include "ui/model/language/brackets.hpp"

#include <vector>

#include "ui/model/language/json_token.hpp"

namespace kumiko::ui {
namespace {

std::string_view closer_of(std::string_view token) {
  if (token == "(") return ")";
  if (token == "[") return "]";
  if (token == "{") return "}";
  return token == "do" || token == "module" ? "end" : "";
}

/// Is given the tokens in order. The first pair to close beside the caret is the innermost.
class Matcher {
 public:
  explicit Matcher(std::size_t caret) : caret_(caret) {}

  std::optional<BracketPair> add(std::string_view token, std::size_t begin) {
    const TextRange range{begin, begin + token.size()};
    if (!closer_of(token).empty()) open_.emplace_back(closer_of(token), range);
    if (open_.empty() || open_.back().first != token) return std::nullopt;
    const TextRange opening = open_.back().second;
    open_.pop_back();
    if (!touches(opening) && !touches(range)) return std::nullopt;
    return BracketPair{opening, range};
  }

 private:
  [[nodiscard]] bool touches(TextRange range) const {
    return range.begin <= caret_ && caret_ <= range.end;
  }

  std::size_t caret_;
  std::vector<std::pair<std::string_view, TextRange>> open_;
};

}  // namespace

std::optional<BracketPair> brackets_at(const Outline& schema, std::size_t caret) {
  Matcher matcher(caret);
  for (std::size_t at = 0; at < schema.tokens().size(); ++at) {
    if (schema.spelling(at - 1) == ".") continue;  // A field may be called `end`.
    if (schema.spelling(at) == "module" && !schema.opens_ruby_module(at)) continue;
    if (auto pair = matcher.add(schema.spelling(at), schema.tokens()[at].begin)) return pair;
  }
  return std::nullopt;
}

std::optional<BracketPair> json_brackets_at(std::string_view json, std::size_t caret) {
  const std::string_view beside = json.substr(caret == 0 ? 0 : caret - 1, caret == 0 ? 1 : 2);
  if (beside.find_first_of("[]{}") == std::string_view::npos) return std::nullopt;
  Matcher matcher(caret);
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '"') {
      at = quoted_end(json, at) - 1;
    } else if (is_json_punctuation(json[at]) && json[at] != ',' && json[at] != ':') {
      if (auto pair = matcher.add(json.substr(at, 1), at)) return pair;
    }
  }
  return std::nullopt;
}

}  // namespace kumiko::ui
