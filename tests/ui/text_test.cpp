#include <doctest/doctest.h>

#include <random>
#include <string>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/history.hpp"
#include "ui/model/editor/text_buffer.hpp"
#include "ui/model/editor/words.hpp"

namespace kumiko::ui {
namespace {

TEST_CASE("a letter is one column, an emoji two, and a tab runs to its stop") {
  const std::string line = "å\t😀x";
  CHECK(column_of(line, 2) == 1);
  CHECK(column_of(line, 3) == 4);
  CHECK(column_of(line, line.size()) == 7);
  CHECK(offset_of_column(line, 2) == 2);
  CHECK(offset_of_column(line, 6) == 7);
  CHECK(offset_of_column(line, 99) == line.size());
}

TEST_CASE("broken UTF-8 is crossed a byte at a time, the same in both directions") {
  const std::string text = "a\xE2\x82z\x80\xC3\xA5\xA5";
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    starts.push_back(at);
  }
  CHECK(starts == std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 7});
  for (std::size_t at = text.size(); at > 0; starts.pop_back()) {
    at = previous_character(text, at);
    REQUIRE(at == starts.back());
  }
}

TEST_CASE("text loses its byte order mark and carriage returns, and keeps its tabs") {
  CHECK(normalize_text("\xEF\xBB\xBFz\r\n\tb\rc\r\n\r\n") == "z\n\tb\nc\n\n");
}

TEST_CASE("the line index agrees with the text after any edits") {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  TextBuffer buffer;
  for (int round = 0; round < 500; ++round) {
    const std::size_t begin = random() % (buffer.size() + 1);
    const std::size_t end = std::min<std::size_t>(buffer.size(), begin + random() % 6);
    std::string piece(random() % 7, 'x');
    for (char& byte : piece) byte = random() % 3 == 0 ? '\n' : 'x';
    buffer.replace({begin, end}, piece);

    std::string joined(buffer.line(0));
    for (std::size_t line = 1; line < buffer.line_count(); ++line) {
      joined.append("\n").append(buffer.line(line));
    }
    REQUIRE(joined == buffer.text());
    REQUIRE(buffer.line_count() == 1 + std::count(joined.begin(), joined.end(), '\n'));
  }
}

TEST_CASE("word jumps stop at words, runs of punctuation and line breaks") {
  const std::string text = "größe >= b_2\n  c";
  CHECK(word_right(text, 0) == 7);
  CHECK(word_right(text, 7) == 10);
  CHECK(word_right(text, 10) == 14);
  CHECK(word_right(text, 14) == 15);
  CHECK(word_left(text, 17) == 15);
  CHECK(word_left(text, 15) == 14);
  CHECK(word_left(text, 11) == 8);
  CHECK(word_around(text, 14) == TextRange{11, 14});
}

TEST_CASE("history forgets the oldest edits when it is full, but never the last") {
  History history(10);
  history.record({.inserted = "123456"});
  history.record({.inserted = "a text over the limit"});
  REQUIRE(history.next_undo() != nullptr);
  CHECK(history.next_undo()->inserted == "a text over the limit");
  history.step_back();
  CHECK(history.next_undo() == nullptr);
}

}  // namespace
}  // namespace kumiko::ui
