#include "tests/fuzz/shrink.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/input/scanner.hpp"
#include "core/syntax/lexer.hpp"
#include "core/syntax/parser.hpp"

namespace kumiko::testing {
namespace {

/// Replaces a stretch of text with something shorter.
struct Cut {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement;

  std::ptrdiff_t gain() const {
    return static_cast<std::ptrdiff_t>(end - begin - replacement.size());
  }
};

/// Where the `do ... end` that follows `offset` closes.
std::size_t end_of_block(std::string_view text, std::size_t offset) {
  int depth = 0;
  for (const syntax::Token& token : syntax::tokenize(text.substr(offset))) {
    const std::string_view word = text.substr(offset + token.begin, token.end - token.begin);
    if (word == "do") ++depth;
    if (word == "end" && --depth == 0) return offset + token.end;
  }
  return text.size();
}

/// Takes the separator after a statement along.
Cut removal(std::string_view text, std::size_t begin, std::size_t end) {
  return {begin, std::min(text.find_first_not_of("; \n", end), text.size())};
}

void cut_fields(std::string_view text, const std::vector<ast::Field>& fields,
                std::vector<Cut>& cuts) {
  for (const ast::Field& field : fields) {
    cuts.push_back(removal(text, field.span.begin,
                           field.has_block ? end_of_block(text, field.span.end) : field.span.end));
    cut_fields(text, field.members, cuts);
  }
}

std::vector<Cut> schema_cuts(const std::string& text) {
  Diagnostics ignored;
  const ast::Schema schema = syntax::parse(text, {}, ignored);
  std::vector<Cut> cuts;
  cuts.reserve(schema.nodes.size());
  for (const ast::Import& import : schema.imports)
    cuts.push_back(
        removal(text, text.rfind("import", import.names[0].span.begin), import.module.span.end));
  cut_fields(text, schema.inputs, cuts);
  for (const ast::Declaration& declaration : schema.declarations)
    cuts.push_back(removal(text, declaration.span.begin, declaration.span.end));
  for (const ast::Node& node : schema.nodes) {
    // A cascade stands right after the name, without a comma.
    const std::string lead = node.kind == ast::NodeKind::Cascade ? ", " : "";
    const auto replace_with = [&](const std::string& other) {
      cuts.push_back({node.span.begin, node.span.end, lead + other});
    };
    for (const char* literal : {"1", "0.5", "true", ":a"}) replace_with(literal);
    const auto lift = [&](ast::NodeId child) {
      const Span& span = schema[child].span;
      replace_with(text.substr(span.begin, span.end - span.begin));
    };
    std::ranges::for_each(node.children, lift);
    for (const ast::LabelledArgument& argument : node.labelled) lift(argument.value);
  }
  return cuts;
}

/// Passes over one value, and notes a cut for each element or member in it.
void cut_json(input::Scanner& scanner, std::vector<Cut>& cuts) {
  const char first = scanner.peek();
  if (first == '"') {
    scanner.string(input::Surrogates::Tolerate);
  } else if (first == '[' || first == '{') {
    scanner.take();
    for (std::size_t comma = 0; scanner.peek() != (first == '[' ? ']' : '}');) {
      const std::size_t begin = scanner.offset();
      cut_json(scanner, cuts);
      if (scanner.peek() == ':' && scanner.take(":")) cut_json(scanner, cuts);
      const bool is_last = scanner.peek() != ',';
      if (!is_last) comma = scanner.offset();
      if (!is_last) scanner.take();
      cuts.push_back({is_last && comma > 0 ? comma : begin, scanner.offset()});
    }
    scanner.take();
  } else if (!scanner.take("true") && !scanner.take("false") && !scanner.take("null")) {
    scanner.number();
  }
}

std::vector<Cut> json_cuts(const std::string& json) {
  input::Scanner scanner(json, {});
  std::vector<Cut> cuts;
  cut_json(scanner, cuts);
  return cuts;
}

/// Makes the largest cut in one of the two texts after which the case still fails, if there is one.
bool cut_once(Case& failing, std::string Case::*text, std::vector<Cut> cuts,
              const std::function<bool(const Case&)>& still_fails) {
  std::ranges::sort(
      cuts, {}, [](const Cut& cut) { return std::tuple(-cut.gain(), cut.begin, cut.replacement); });
  for (const Cut& cut : cuts) {
    if (cut.gain() <= 0) break;
    Case smaller = failing;
    (smaller.*text).replace(cut.begin, cut.end - cut.begin, cut.replacement);
    if (!still_fails(smaller)) continue;
    failing = std::move(smaller);
    return true;
  }
  return false;
}

}  // namespace

Case shrink(Case failing, const std::function<bool(const Case&)>& still_fails) {
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    while (cut_once(failing, &Case::schema, schema_cuts(failing.schema), still_fails)) continue;
    while (cut_once(failing, &Case::json, json_cuts(failing.json), still_fails)) has_shrunk = true;
  }
  return failing;
}

}  // namespace kumiko::testing
