#include "ui/model/editor/indentation.hpp"

namespace kumiko::ui {

namespace {

std::string_view without_comment(std::string_view line) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    if (quote == 0 && line[at] == '#') return line.substr(0, at);
    if (line[at] == quote) {
      quote = 0;
    } else if (quote == 0 && (line[at] == '"' || line[at] == '\'')) {
      quote = line[at];
    }
  }
  return line;
}

}  // namespace

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view outdented(std::string_view line) {
  if (line.starts_with(kIndentUnit)) return line.substr(kIndentUnit.size());
  return line.starts_with('\t') || line.starts_with(' ') ? line.substr(1) : line;
}

bool opens_block(std::string_view line) {
  line.remove_prefix(indentation_of(line).size());
  line = without_comment(line);
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  constexpr std::string_view kModule = "module ";
  if (line.starts_with(kModule) && line[kModule.size()] >= 'A' && line[kModule.size()] <= 'Z')
    return true;
  return line.ends_with(" do") || line.ends_with('{') || line.ends_with('[') || line.ends_with('(');
}

bool only_closes_block(std::string_view line) {
  line.remove_prefix(indentation_of(line).size());
  return line == "end" || line == "}" || line == "]" || line == ")";
}

std::string indentation_after(std::string_view line) {
  std::string indentation(indentation_of(line));
  if (opens_block(line)) indentation += indentation.ends_with('\t') ? "\t" : kIndentUnit;
  return indentation;
}

std::string expected_indentation(const TextBuffer& buffer, std::size_t line) {
  while (line-- > 0) {
    const std::string_view above = buffer.line(line);
    if (indentation_of(above).size() < above.size()) return indentation_after(above);
  }
  return {};
}

}  // namespace kumiko::ui
