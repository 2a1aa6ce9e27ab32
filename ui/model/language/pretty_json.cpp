#include "ui/model/language/pretty_json.hpp"

#include <algorithm>
#include <utility>

#include "ui/model/language/json_token.hpp"

namespace kumiko::ui {
namespace {

/// Deeper levels are not indented further, or the text would grow with the square of the depth.
constexpr std::size_t kDeepestIndent = 32;

bool opens(std::string_view token) { return token == "[" || token == "{"; }
bool closes(std::string_view token) { return token == "]" || token == "}"; }
bool is_bare(std::string_view token) {
  return !token.empty() && token.front() != '"' && !is_json_punctuation(token.front());
}

class Printer {
 public:
  Printer(std::string_view json, std::size_t columns) : json_(json), columns_(columns) {}

  std::string print() && {
    std::string_view previous;
    for (std::string_view token = take(); !token.empty(); token = take()) {
      if (opens(token)) {
        open(token);
      } else if (closes(token)) {
        --depth_;
        new_line();
        out_ += token;
      } else if (token == ",") {
        separate(previous);
      } else {
        out_ += token == ":" ? ": " : token;
      }
      previous = token;
    }
    return std::move(out_);
  }

 private:
  std::string_view take() {
    const std::string_view token = json_token(json_, at_);
    at_ = end_of(token, json_);
    return token;
  }
  [[nodiscard]] std::string_view peek() const { return json_token(json_, at_); }
  /// Whether `more` bytes and a comma still fit on the line.
  [[nodiscard]] bool fits(std::size_t more) const {
    return out_.size() - line_start_ + more < columns_;
  }

  void new_line() {
    out_ += '\n';
    line_start_ = out_.size();
    out_.append(2 * std::min(depth_, kDeepestIndent), ' ');
  }

  void open(std::string_view bracket) {
    out_ += bracket;
    if (closes(peek())) {
      out_ += take();
    } else if (depth_ == 0 || !finish_on_this_line()) {
      ++depth_;
      new_line();
    }
  }

  /// Prints the rest of the container just opened if it fits, and otherwise changes nothing.
  bool finish_on_this_line() {
    const std::size_t read_before = at_;
    const std::size_t written_before = out_.size();
    std::size_t unclosed = 1;
    while (unclosed > 0 && fits(peek().size()) && !peek().empty()) {
      const std::string_view token = take();
      out_ += token;
      if (token == "," || token == ":") out_ += ' ';
      if (opens(token)) ++unclosed;
      if (closes(token)) --unclosed;
    }
    if (unclosed == 0) return true;
    at_ = read_before;
    out_.resize(written_before);
    return false;
  }

  void separate(std::string_view previous) {
    out_ += ',';
    const std::string_view next = peek();
    if (is_bare(previous) && is_bare(next) && fits(1 + next.size())) {
      out_ += ' ';
    } else {
      new_line();
    }
  }

  std::string_view json_;
  std::size_t columns_;
  std::size_t at_ = 0;
  std::string out_;
  std::size_t line_start_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::string pretty_json(std::string_view json, std::size_t columns) {
  return Printer(json, columns).print();
}

}  // namespace kumiko::ui
