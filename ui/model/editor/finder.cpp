#include "ui/model/editor/finder.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"
#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {

const std::vector<TextRange>& Finder::matches(const Editor& editor, const Query& query) const {
  const std::tuple search(editor.buffer().revision(), query);
  if (search == searched_) return matches_;
  searched_ = search;
  matches_.clear();
  if (query.text.empty()) return matches_;
  const std::string text = query.matches_case ? editor.text() : lower_case(editor.text());
  const std::string wanted = query.matches_case ? query.text : lower_case(query.text);
  for (std::size_t at = text.find(wanted); at != std::string::npos;
       at = text.find(wanted, at + wanted.size())) {
    matches_.push_back({at, at + wanted.size()});
  }
  return matches_;
}

void Finder::select_from(Editor& editor, const Query& query, std::size_t offset) const {
  const std::vector<TextRange>& all = matches(editor, query);
  if (all.empty()) return;
  const auto next = std::ranges::lower_bound(all, offset, {}, &TextRange::begin);
  const TextRange match = next == all.end() ? all.front() : *next;
  editor.select({match.begin, match.end});
}

void Finder::select_previous(Editor& editor, const Query& query) const {
  const std::vector<TextRange>& all = matches(editor, query);
  if (all.empty()) return;
  const auto next =
      std::ranges::lower_bound(all, editor.selection().range().begin, {}, &TextRange::begin);
  const TextRange match = next == all.begin() ? all.back() : *(next - 1);
  editor.select({match.begin, match.end});
}

void Finder::replace(Editor& editor, const Query& query, std::string_view replacement) const {
  const TextRange selected = editor.selection().range();
  if (std::ranges::count(matches(editor, query), selected) > 0)
    editor.replace(selected, replacement);
  select_from(editor, query, editor.selection().range().begin);
}

std::size_t Finder::replace_all(Editor& editor, const Query& query,
                                std::string_view replacement) const {
  const std::vector<TextRange>& all = matches(editor, query);
  if (all.empty()) return 0;
  std::string replaced;
  std::size_t from = all.front().begin;
  for (const TextRange& match : all) {
    replaced.append(editor.buffer().slice({from, match.begin})).append(replacement);
    from = match.end;
  }
  editor.replace({all.front().begin, from}, replaced);
  return all.size();
}

}  // namespace kumiko::ui
