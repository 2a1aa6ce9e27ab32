#include "ui/model/persistence/draft.hpp"

#include <algorithm>
#include <utility>

namespace kumiko::ui {
namespace {

/// Forgetting a version costs at worst a needless copy.
constexpr std::size_t kLongestHistory = 100;

void move_to_copy(Draft& draft, Storage& storage) {
  draft.id = std::exchange(draft.copy_id, storage.new_id());
  draft.committed.reset();
  draft.is_shared = false;
}

/// A link that is opened twice gets one record.
bool share_equal_record(Draft& draft, const Catalog& catalog) {
  for (const auto& [id, stored] : catalog.records) {
    if (!stored.has_content(draft.content())) continue;
    draft.id = id;
    draft.is_shared = true;
    return true;
  }
  return false;
}

bool may_replace(const Draft& draft, const StoredRecord& stored, const Catalog& catalog) {
  const bool is_open_elsewhere = draft.held_id != draft.id && catalog.held.contains(draft.id);
  // A tab may have closed before a new input was written. The old one is then the only good copy.
  const std::string& input = draft.record.summary.input_key;
  const bool has_lost_input = !input.empty() && !draft.record.input &&
                              !catalog.inputs.contains(input) && !stored.may_use(input);
  return draft.stands_for(stored) && !is_open_elsewhere && !has_lost_input;
}

}  // namespace

bool Draft::descends_from(const StoredRecord& stored) const {
  return stored.summary && std::ranges::count(history, stored.summary->content) > 0;
}

bool Draft::stands_for(const StoredRecord& stored) const {
  return stored.has_content(content()) || (!is_shared && descends_from(stored));
}

void Draft::change(Record changed) {
  if (changed.summary.content != content()) {
    is_own = true;
    is_outdated = false;
    if (history.size() == kLongestHistory) history.erase(history.begin() + 1);
    history.push_back(changed.summary.content);
  }
  record = std::move(changed);
  ++revision;
  is_dirty = true;
  is_journalled = false;
}

void Draft::note_commit(std::uint64_t committed_content) {
  committed = committed_content;
  history.erase(history.begin(), std::ranges::find(history, committed_content));
  if (history.empty()) history = {committed_content, content()};
}

Placement place(Draft& draft, const Catalog& catalog, Storage& storage) {
  // A tab that ended without hearing the answer may have made the copy already.
  if (const StoredRecord* copy = catalog.find(draft.copy_id); copy && draft.descends_from(*copy))
    move_to_copy(draft, storage);

  while (const StoredRecord* stored = catalog.find(draft.id)) {
    // A failed read is tried again. If it still fails, new work goes on in a copy.
    if (!stored->text && (draft.failure.empty() || draft.is_saved())) return Placement::Unreadable;
    if (stored->has_content(draft.content())) return Placement::AlreadyStored;
    if (may_replace(draft, *stored, catalog)) return Placement::Write;
    if (!draft.is_own) return Placement::Outdated;
    move_to_copy(draft, storage);
  }
  if (!draft.is_migrated && share_equal_record(draft, catalog)) return Placement::AlreadyStored;
  draft.is_shared = false;
  return Placement::Write;
}

}  // namespace kumiko::ui
