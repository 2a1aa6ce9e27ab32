#include "ui/model/editor/editor.hpp"

#include <doctest/doctest.h>

#include <random>
#include <string>

#include "ui/model/editor/finder.hpp"

namespace kumiko::ui {
namespace {

// In these pictures `|` is the caret, and `^` the anchor of a selection.

Editor editor_of(std::string picture) {
  const std::size_t anchor = picture.find('^');
  if (anchor != std::string::npos) picture.erase(anchor, 1);
  const std::size_t caret = picture.find('|');
  picture.erase(caret, 1);
  Editor editor;
  editor.reset(picture);
  editor.select({anchor == std::string::npos ? caret : anchor - (anchor > caret ? 1 : 0), caret});
  return editor;
}

std::string picture_of(const Editor& editor) {
  const auto [anchor, caret] = editor.selection();
  std::string picture = editor.text();
  picture.insert(caret, "|");
  if (anchor != caret) picture.insert(anchor + (anchor > caret ? 1 : 0), "^");
  return picture;
}

void type_keys(Editor& editor, std::string_view keys) {
  for (const char key : keys) key == '\n' ? editor.break_line() : editor.type({&key, 1});
}

std::string moved(const std::string& picture, Motion motion, bool extend = false) {
  Editor editor = editor_of(picture);
  editor.move(motion, extend);
  return picture_of(editor);
}

TEST_CASE("the caret moves by characters, words and lines") {
  CHECK(moved("å|", Motion::Left) == "|å");
  CHECK(moved("|😀", Motion::Right) == "😀|");
  CHECK(moved("a|", Motion::Right) == "a|");
  CHECK(moved("a^bc|d", Motion::Left) == "a|bcd");
  CHECK(moved("a|bc^d", Motion::Right) == "abc|d");
  CHECK(moved("one |two", Motion::WordRight, true) == "one ^two|");
  CHECK(moved("  ab|", Motion::LineStart) == "  |ab");
  CHECK(moved("  |ab", Motion::LineStart) == "|  ab");
  CHECK(moved("a|b\nc", Motion::LineEnd) == "ab|\nc");
  CHECK(moved("a|b\nc", Motion::Up) == "|ab\nc");
  CHECK(moved("a\n|cd", Motion::Down) == "a\ncd|");
}

TEST_CASE("up and down remember their column across a short line") {
  Editor editor = editor_of("abcd|e\nx\nåååååå");
  editor.move(Motion::Down, false);
  editor.move(Motion::Down, false);
  CHECK(picture_of(editor) == "abcde\nx\nåååå|åå");
}

TEST_CASE("a page is as many lines as the view has room for") {
  Editor editor = editor_of("|a\nb\nc\nd");
  editor.set_room({.lines = 2});
  editor.move(Motion::PageDown, false);
  CHECK(picture_of(editor) == "a\nb\n|c\nd");
}

TEST_CASE("a drag extends by what the clicks selected") {
  Editor editor = editor_of("|one two three\nfour");
  editor.point_at(5, SelectUnit::Word);
  editor.extend_to(9);
  CHECK(picture_of(editor) == "one ^two three|\nfour");
  editor.extend_to(1);
  CHECK(picture_of(editor) == "|one two^ three\nfour");
  editor.point_at(5, SelectUnit::Line);
  CHECK(editor.selected_text() == "one two three\n");
}

TEST_CASE("blocks indent themselves as they are typed") {
  Editor editor;
  type_keys(editor, "schema do\ninput do\nfloat :x\nend\n# to do\nvalue :y, [\n1\n]\nend");
  CHECK(editor.text() ==
        "schema do\n  input do\n    float :x\n  end\n  # to do\n  value :y, [\n    1\n  ]\nend");
}

TEST_CASE("an end that is already lined up stays where it is") {
  Editor editor = editor_of("  a do\n    b\n  |");
  type_keys(editor, "end");
  CHECK(editor.text() == "  a do\n    b\n  end");
}

TEST_CASE("a line break between brackets opens them up, with tabs where the text has tabs") {
  Editor editor = editor_of("\t{|}");
  editor.break_line();
  CHECK(picture_of(editor) == "\t{\n\t\t|\n\t}");
}

TEST_CASE("selected lines shift in and out, and the selection follows") {
  Editor editor = editor_of("a^b\n\ncd\n|e");
  editor.indent();
  CHECK(picture_of(editor) == "  a^b\n\n  cd\n|e");
  editor.outdent();
  editor.outdent();
  CHECK(picture_of(editor) == "a^b\n\ncd\n|e");
}

TEST_CASE("undo takes back a word of typing, a run of erasing or a paste") {
  Editor editor;
  type_keys(editor, "one two");
  editor.paste("å\r\nb");
  for (int count = 0; count < 3; ++count) editor.erase(Motion::Left);
  CHECK(editor.text() == "one two");
  editor.undo();
  CHECK(picture_of(editor) == "one twoå\nb|");
  editor.undo();
  editor.undo();
  CHECK(picture_of(editor) == "one|");
  editor.redo();
  CHECK(picture_of(editor) == "one two|");
  editor.type("!");
  editor.redo();
  CHECK(editor.text() == "one two!");
}

TEST_CASE("undo restores the selection that typing replaced") {
  Editor editor = editor_of("a^bc|d");
  type_keys(editor, "xy");
  editor.undo();
  CHECK(picture_of(editor) == "a^bc|d");
}

TEST_CASE("any edits can be undone to the start and redone to the end") {
  const std::string start = "a do\n\tå \xE2\x82 😀\nend";
  Editor editor = editor_of(start + "|");
  std::mt19937 random(11);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 3000; ++round) {
    const auto motion = static_cast<Motion>(random() % (static_cast<int>(Motion::LineEnd) + 1));
    switch (random() % 9) {
      case 0: editor.type(random() % 2 == 0 ? "ö" : "}"); break;
      case 1: editor.paste("x {\r\n y"); break;
      case 2: editor.break_line(); break;
      case 3: editor.erase(motion); break;
      case 4: editor.indent(); break;
      case 5: editor.outdent(); break;
      case 6: editor.undo(); break;
      default: editor.move(motion, random() % 2 == 0);
    }
    REQUIRE(editor.selection().range().end <= editor.text().size());
  }
  editor.type("!");
  const std::string end = editor.text();
  while (editor.history().next_undo() != nullptr) editor.undo();
  CHECK(editor.text() == start);
  while (editor.history().next_redo() != nullptr) editor.redo();
  CHECK(editor.text() == end);
}

TEST_CASE("comments go in at the selection's margin, and come out again") {
  Editor editor = editor_of("  ^a\n\n    # b\n  c|\nd");
  editor.toggle_comment();
  CHECK(picture_of(editor) == "  ^# a\n\n  #   # b\n  # c|\nd");
  editor.toggle_comment();
  CHECK(picture_of(editor) == "  ^a\n\n    # b\n  c|\nd");
  editor = editor_of("#x|");
  editor.toggle_comment();
  CHECK(picture_of(editor) == "x|");
}

TEST_CASE("finding goes round, and replacing all is one step that does not meet its own text") {
  const Finder finder;
  Editor editor = editor_of("ab Ab a|b");
  finder.select_from(editor, {"ab"}, 7);
  CHECK(picture_of(editor) == "^ab| Ab ab");
  finder.select_previous(editor, {"Ab", true});
  CHECK(picture_of(editor) == "ab ^Ab| ab");
  finder.replace(editor, {"ab"}, "abab");
  CHECK(picture_of(editor) == "ab abab ^ab|");
  CHECK(finder.replace_all(editor, {"b"}, "bb") == 4);
  CHECK(editor.text() == "abb abbabb abb");
  editor.undo();
  CHECK(editor.text() == "ab abab ab");
  CHECK(finder.matches(editor, {""}).empty());
}

}  // namespace
}  // namespace kumiko::ui
