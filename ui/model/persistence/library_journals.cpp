// Writing this tab's journals, and recovering those of tabs that have ended.

#include <fmt/format.h>

#include <algorithm>

#include "ui/model/persistence/journal.hpp"
#include "ui/model/persistence/library.hpp"

namespace kumiko::ui {
namespace {

/// A browser's local store has room for about five million characters.
constexpr std::size_t kLongestJournalledInput = std::size_t{4} << 20U;

/// The name of the tab that wrote `journal.TAB.NUMBER`.
std::string writer_of(const std::string& key) {
  return key.substr(kJournalPrefix.size(), key.rfind('.') - kJournalPrefix.size());
}

}  // namespace

void Library::journal(Draft& draft, bool may_take_long) {
  const Record& record = draft.record;
  const bool holds_record = draft.held_id == draft.id;
  // An input that only another tab's record refers to may be gone at any time.
  const bool needs_input =
      record.input && (!holds_record || !catalog_.inputs.contains(record.summary.input_key));
  const bool with_input = needs_input && record.input->text.size() <= kLongestJournalledInput;
  if (with_input && !may_take_long) return;

  const bool is_ours = !draft.journal_key.empty() && !draft.recovered_text;
  const std::string key = is_ours
                              ? draft.journal_key
                              : fmt::format("{}{}.{}", kJournalPrefix, tab_name_, ++journal_count_);
  const bool as_copy = draft.is_shared || (!holds_record && catalog_.held.contains(draft.id));
  try {
    storage_->write_local(key, write_journal(draft, with_input, as_copy));
  } catch (const StorageError&) {
    return;  // The draft is committed without delay, and until then leaving the page asks first.
  }
  if (!is_ours) remove_journal(draft);
  draft.journal_key = key;
  draft.is_journalled = with_input || !needs_input;
}

void Library::complete_journals() {
  for (const DraftPointer& draft : drafts_)
    if (!draft->is_journalled && (draft->is_dirty || draft->is_unsaved_work()))
      journal(*draft, true);
}

void Library::remove_journal(Draft& draft) {
  const std::string key = std::exchange(draft.journal_key, {});
  const std::optional<std::uint64_t> recovered = std::exchange(draft.recovered_text, std::nullopt);
  draft.is_journalled = false;
  if (key.empty()) return;
  try {
    // A tab of an earlier release may still be open, and have written to it again.
    if (recovered && fingerprint(storage_->read_local(key).value_or("")) != *recovered) return;
  } catch (const StorageError&) {
    return;  // It will be recovered again, and found to be stored.
  }
  storage_->remove_local(key);
}

/// Returns the texts of other tabs' journals, or nothing if some could not be read.
std::optional<std::vector<std::string>> Library::recover_journals() {
  std::vector<std::string> keys;
  try {
    keys = storage_->local_keys();
  } catch (const StorageError&) {
    return std::nullopt;
  }
  std::optional<std::vector<std::string>> texts(std::in_place);
  unreadable_journals_.clear();
  for (const std::string& key : keys) {
    const bool is_journal = key.starts_with(kJournalPrefix);
    if (is_journal ? writer_of(key) == tab_name_ : !key.starts_with(kRecordPrefix)) continue;
    try {
      std::optional<std::string> text = storage_->read_local(key);
      if (!text) continue;
      const bool is_live = is_journal && catalog_.held.contains(writer_of(key));
      if (!is_live && std::ranges::count(drafts_, key, &Draft::journal_key) == 0)
        recover(key, *text);
      if (texts) texts->push_back(std::move(*text));
    } catch (const FormatError& error) {
      unreadable_journals_[key] = error.what();
      texts.reset();
    } catch (const StorageError&) {
      texts.reset();
    }
  }
  return texts;
}

void Library::recover(const std::string& key, const std::string& text) {
  // A power cut can leave an empty file in place of one that was never flushed.
  if (text.empty()) return storage_->remove_local(key);
  Draft draft = read_journal(key, text);
  // A tab that is being reloaded will want its example back.
  if (!draft.record.summary.is_work && has_removed_leftovers_) return;
  // A change of view is of no use once the work itself has been changed or deleted.
  const StoredRecord* stored = catalog_.find(draft.id);
  if (!draft.is_own && has_read_database_ &&
      (stored == nullptr || (stored->text && !stored->has_content(draft.content()))))
    return storage_->remove_local(key);
  draft.journal_key = key;
  draft.recovered_text = fingerprint(text);
  // At the start, a draft waits until it is known which one is opened.
  draft.is_queued = has_removed_leftovers_;
  add_draft(std::move(draft));
}

void Library::remove_leftovers() {
  if (std::exchange(has_removed_leftovers_, true)) return;
  for (const DraftPointer& draft : std::vector(drafts_))
    if (draft != open_ && !draft->record.summary.is_work) drop_draft(draft);
  for (const auto& [id, stored] : catalog_.records)
    if (stored.summary && !stored.summary->is_work && id != open_id()) discarded_.insert(id);
  wants_reading_ = wants_reading_ || !discarded_.empty();
  try {
    for (const std::string& key : storage_->local_keys()) {
      const std::string id = key.substr(key.find('.') + 1);
      const bool is_gone = has_read_database_ && !is_draft(id) && !catalog_.held.contains(id) &&
                           (catalog_.find(id) == nullptr || discarded_.contains(id));
      // An earlier release marked open records in the local store.
      if (key.starts_with(kHeldPrefix) || (key.starts_with(kUnfinishedPrefix) && is_gone))
        storage_->remove_local(key);
    }
  } catch (const StorageError&) {
    return flush();  // They can wait for the next start.
  }
  flush();
}

}  // namespace kumiko::ui
