#include "ui/model/editor/finder.hpp"

#include <algorithm>
#include <utility>

#include "core/base/ascii.hpp"
#include "core/kernels/unicode_case.hpp"
#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/words.hpp"

namespace kumiko::ui {

namespace {

/// Gives both cases of a letter one form. A letter whose length would change stays as it is, so
/// that the offsets do too.
std::string case_folded(std::string_view text) {
  std::string folded = lower_case(text);
  for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
    size = character_at(text, at).size;
    if (size == 1) continue;
    const std::string lower = downcase(upcase(text.substr(at, size)));
    if (lower.size() == size) folded.replace(at, size, lower);
  }
  return folded;
}

}  // namespace

std::vector<TextRange> find_all(std::string_view text, const Query& query) {
  if (query.text.empty()) return {};
  const std::string searched = query.matches_case ? std::string(text) : case_folded(text);
  const std::string wanted = query.matches_case ? query.text : case_folded(query.text);
  const auto splits_word = [&](std::size_t at) {
    return at > 0 && at < text.size() && is_word_byte(text[at - 1]) && is_word_byte(text[at]);
  };
  std::vector<TextRange> matches;
  for (std::size_t at = searched.find(wanted); at != std::string::npos;) {
    const std::size_t end = at + wanted.size();
    const bool counts = !query.matches_whole_words || (!splits_word(at) && !splits_word(end));
    if (counts) matches.push_back({at, end});
    at = searched.find(wanted, counts ? end : at + 1);
  }
  return matches;
}

const std::vector<TextRange>& Finder::matches(const Editor& editor, const Query& query) const {
  const std::tuple search(editor.buffer().revision(), query);
  if (std::exchange(searched_, search) != search) matches_ = find_all(editor.text(), query);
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
