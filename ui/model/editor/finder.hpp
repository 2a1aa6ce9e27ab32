#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "ui/model/editor/editor.hpp"

// The finder is the search behind the find bar.

namespace kumiko::ui {

struct Query {
  std::string text;
  bool matches_case = false;
  bool matches_whole_words = false;

  bool operator==(const Query&) const = default;
};

/// The matches in a text, in order and not overlapping.
std::vector<TextRange> find_all(std::string_view text, const Query& query);

/// Finds and replaces plain text. It searches again only when the text or the query has changed.
class Finder {
 public:
  const std::vector<TextRange>& matches(const Editor& editor, const Query& query) const;

  /// Selects the next match that starts at or after `offset`, going round at the end.
  void select_from(Editor& editor, const Query& query, std::size_t offset) const;
  void select_previous(Editor& editor, const Query& query) const;
  /// Replaces the selection if it is a match, and then selects the next.
  void replace(Editor& editor, const Query& query, std::string_view replacement) const;
  /// As one step of undo. Returns how many there were.
  std::size_t replace_all(Editor& editor, const Query& query, std::string_view replacement) const;

 private:
  mutable std::tuple<std::uint64_t, Query> searched_;
  mutable std::vector<TextRange> matches_;
};

}  // namespace kumiko::ui
