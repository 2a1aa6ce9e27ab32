#include <doctest/doctest.h>

#include <string>

#include "ui/model/language/document.hpp"

namespace kumiko::ui {
namespace {

/// One letter under each byte of a line: the first of its style's name, `#` for a number, `.` for
/// punctuation, and a space for plain text.
std::string legend(Language language, const std::string& text, std::size_t line = 0) {
  constexpr std::string_view kLetters = " .cktfn#s";
  Document document(language);
  document.reset(text);
  std::string letters(document.buffer().line(line).size(), ' ');
  for (const auto& [range, style] : document.styles(line, {0, letters.size()})) {
    for (std::size_t at = range.begin; at < std::min(range.end, letters.size()); ++at) {
      letters[at] = kLetters[static_cast<std::size_t>(style)];
    }
  }
  return letters;
}

TEST_CASE("a schema's words are styled by where they stand") {
  CHECK(legend(Language::Kumi, "float :x # why") == "ttttt nn ccccc");
  CHECK(legend(Language::Kumi, "let :y, fn(:abs, input.end) + float") ==
        "kkk nn. kk.ffff. kkkkk.   .        ");
  CHECK(legend(Language::Kumi, "roll(x, 1, policy: 'a')") == "ffff. . #. nnnnnnn sss.");
}

TEST_CASE("field options, word lists and a Ruby wrapper have their styles") {
  CHECK(legend(Language::Kumi, "any :x, optional: true, domain: %w[en-GB #1], default: 1") ==
        "ttt nn. nnnnnnnnn ####. nnnnnnn ssssssssssss. nnnnnnnn #");
  CHECK(legend(Language::Kumi, "require 'k' module A extend B schema module") ==
        "kkkkkkk sss kkkkkk   kkkkkk   kkkkkk       ");
}

TEST_CASE("a string keeps its style on its second line") {
  CHECK(legend(Language::Kumi, "let :s, \"a\nend\" end", 1) == "ssss kkk");
}

TEST_CASE("JSON keys differ from strings, even in broken text") {
  CHECK(legend(Language::Json, R"({"a\"" : ["b", -1e3, null, oops, "c)") ==
        ".nnnnn . .sss. ####. kkkk.     . ss");
}

TEST_CASE("only the wanted part of a long line is styled") {
  CHECK(highlight_json("[1,2,3,4,5,6]", {5, 7}).size() == 2);
}

TEST_CASE("listings show opcodes, registers, functions and types") {
  CHECK(legend(Language::Listing, "%t3 = call core.add(%t1, -2.5) :: float") ==
        "nnn . kkkk ffffffff.nnn. ####. .. ttttt");
  CHECK(legend(Language::Listing, R"((Call :"core.add" x)") == ".kkkk fffffffffff  ");
}

}  // namespace
}  // namespace kumiko::ui
