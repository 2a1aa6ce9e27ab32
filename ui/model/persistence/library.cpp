// The library's workspaces: listing, opening, changing and deleting them.

#include "ui/model/persistence/library.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kumiko::ui {
namespace {

/// Typing is committed at a pause, or after a while without one. The journal has it meanwhile.
constexpr std::int64_t kTypingPause = 300;
constexpr std::int64_t kLongestTyping = 3000;

constexpr const char* kShownKey = "shown";
constexpr const char* kShownCopyKey = "shown_copy";

std::string unfinished_key(const std::string& id) { return std::string(kUnfinishedPrefix) + id; }

Library::Entry unreadable_entry(const std::string& id) {
  return {id, {.title = "A workspace that cannot be read"}};
}

}  // namespace

Library::Library(std::shared_ptr<Storage> storage)
    : storage_(std::move(storage)), tab_name_(storage_->new_id()) {
  storage_->hold(tab_name_);
  run_transactions();
}

std::string Library::record_id(const std::string& id) const {
  const auto found = ids_by_handle_.find(id);
  return found == ids_by_handle_.end() ? id : found->second;
}

Library::DraftPointer Library::find_draft(const std::string& id) const {
  const std::string record = record_id(id);
  const StoredRecord* stored = catalog_.find(record);
  for (const DraftPointer& draft : drafts_) {
    if (draft->handle == id) return draft;
    if (draft->id == record && (stored == nullptr || draft->stands_for(*stored))) return draft;
  }
  return nullptr;
}

bool Library::is_open(const std::string& id) const { return open_ && find_draft(id) == open_; }

std::vector<Library::Entry> Library::entries() const {
  std::vector<Entry> all;
  for (const DraftPointer& draft : drafts_)
    if (draft != open_) all.push_back({draft->handle, draft->record.summary, draft->is_saved()});
  for (const auto& [id, stored] : catalog_.records) {
    if (is_draft(id) || std::ranges::count(deletions_, id, &Deletion::id) > 0) continue;
    all.push_back(stored.summary ? Entry{id, *stored.summary} : unreadable_entry(id));
  }
  for (const auto& [key, reason] : unreadable_journals_) all.push_back(unreadable_entry(key));
  std::ranges::sort(all, [](const Entry& a, const Entry& b) {
    return std::tie(b.summary.time, a.id) < std::tie(a.summary.time, b.id);
  });
  return all;
}

std::optional<std::string> Library::last_used() const {
  const std::string copy = storage_->read_session(kShownCopyKey);
  for (const DraftPointer& draft : drafts_)
    if (draft->copy_id == copy) return draft->handle;
  const std::string shown = storage_->read_session(kShownKey);
  for (const std::string& id : {copy, shown})
    if (is_draft(id) || catalog_.find(id) != nullptr) return id;
  if (unreadable_journals_.contains(record_key(shown))) return record_key(shown);
  const std::vector<Entry> all = entries();
  return all.empty() ? std::nullopt : std::optional(all.front().id);
}

Workspace Library::read(const std::string& id) const {
  if (const DraftPointer draft = find_draft(id)) {
    Workspace workspace = read_record(draft->record.text);
    if (draft->record.input) workspace.take_fetched_input(draft->record.input->text);
    return workspace;
  }
  if (unreadable_journals_.contains(id)) throw FormatError(unreadable_journals_.at(id));
  const StoredRecord* stored = catalog_.find(record_id(id));
  if (stored == nullptr) throw FormatError("has been deleted");
  if (!stored->text) throw FormatError("could not be read just now, and is left as it is");
  if (!stored->summary) summarise_record(*stored->text);  // It throws the reason.
  return read_record(*stored->text);
}

void Library::fetch_input(const std::string& key) {
  storage_->fetch_input(key, [this, key](std::optional<std::string> text, const Failure& failure) {
    fetched_.push_back({key, std::move(text), failure});
  });
}

Library::DraftPointer Library::add_draft(Draft draft) {
  draft.handle = fmt::format("draft {}", ++draft_count_);
  if (draft.copy_id.empty()) draft.copy_id = storage_->new_id();
  return drafts_.emplace_back(std::make_shared<Draft>(std::move(draft)));
}

void Library::drop_draft(const DraftPointer& draft) {
  ids_by_handle_[draft->handle] = draft->id;
  remove_journal(*draft);
  if (!draft->held_id.empty()) storage_->release(std::exchange(draft->held_id, {}));
  std::erase(drafts_, draft);
}

void Library::open(const std::string& id) {
  DraftPointer draft = find_draft(id);
  if (!draft) {
    const StoredRecord& stored = catalog_.records.at(record_id(id));
    draft = add_draft({.id = record_id(id), .record = {*stored.text, *stored.summary}});
    draft->note_commit(draft->content());
  }
  const DraftPointer previous = std::exchange(open_, draft);
  leave_draft(previous);
  if (was_unfinished(draft->handle)) unfinished_id_ = draft->id;
  update_hold(*draft);
  remember_open_draft();
  run_transactions();
}

std::string Library::close() {
  const DraftPointer previous = std::exchange(open_, nullptr);
  leave_draft(previous);
  run_transactions();
  return previous ? previous->handle : "";
}

void Library::leave_draft(const DraftPointer& draft) {
  set_unfinished(false);
  if (!draft) return;
  // Work is checked once more, in case its record has gone. An example that was only looked at is
  // not worth a place in the list.
  draft->is_queued = true;
  if (draft->record.summary.is_work) return;
  discarded_.insert(draft->id);
  wants_reading_ = true;
  drop_draft(draft);
}

/// The order of the records must not depend on a clock that stands still or is set back.
std::int64_t Library::next_time() const {
  std::int64_t time = storage_->now();
  for (const auto& [id, stored] : catalog_.records)
    if (stored.summary) time = std::max(time, stored.summary->time + 1);
  for (const DraftPointer& draft : drafts_) time = std::max(time, draft->record.summary.time + 1);
  return time;
}

void Library::save(Workspace& workspace, Change change) {
  Record record =
      make_record(workspace, next_time(), open_ ? open_->record.summary : RecordSummary{});
  if (!open_) {
    open_ = add_draft({.id = storage_->new_id()});
    update_hold(*open_);
    remember_open_draft();
  }
  change_open_draft(std::move(record), change);
}

void Library::mark_as_used(Workspace& workspace) {
  change_open_draft(make_record(workspace, next_time()), Change::Other);
}

void Library::change_open_draft(Record record, Change change) {
  if (record.text == open_->record.text) {
    open_->record.input = std::move(record.input);  // It may have been fetched meanwhile.
    return;
  }
  open_->change(std::move(record));
  journal(*open_, !open_->failure.empty());
  if (change == Change::Typing && open_->is_journalled) {
    const std::int64_t now = storage_->now();
    typing_since_ = typing_since_.value_or(now);
    flush_due_ = std::min(now + kTypingPause, *typing_since_ + kLongestTyping);
  } else {
    open_->is_queued = true;
    run_transactions();
  }
}

void Library::keep() {
  if (!open_) return;
  open_->is_own = open_->is_queued = true;
  open_->is_outdated = false;
  flush();
}

void Library::remove(const std::string& id) {
  if (unreadable_journals_.erase(id) > 0) {
    storage_->remove_local(id);
  } else if (const DraftPointer draft = find_draft(id)) {
    if (draft == open_) return;
    deletions_.push_back(
        {draft->id, draft->is_shared ? std::vector{draft->content()} : draft->history});
    drop_draft(draft);
  } else if (const StoredRecord* stored = catalog_.find(record_id(id))) {
    deletions_.push_back({record_id(id)});
    if (stored->summary) deletions_.back().contents = {stored->summary->content};
  }
  wants_reading_ = true;
  flush();  // There may be room now for what was refused.
}

/// Holding a record makes other tabs save their edits of it as a copy, and stops them deleting it.
void Library::update_hold(Draft& draft) {
  const bool is_free = draft.held_id == draft.id || !catalog_.held.contains(draft.id);
  const std::string wanted = is_free && !is_suspended_ && !draft.is_outdated ? draft.id : "";
  if (wanted == draft.held_id) return;
  if (!draft.held_id.empty()) storage_->release(draft.held_id);
  if (!wanted.empty()) storage_->hold(wanted);
  draft.held_id = wanted;
}

void Library::remember_open_draft() {
  storage_->write_session(kShownKey, open_->id);
  storage_->write_session(kShownCopyKey, open_->copy_id);
}

bool Library::was_unfinished(const std::string& id) const {
  const DraftPointer draft = find_draft(id);
  try {
    return storage_->read_local(unfinished_key(draft ? draft->id : record_id(id))).has_value();
  } catch (const StorageError&) {
    return false;
  }
}

void Library::set_unfinished(bool is_unfinished) {
  const std::string id = is_unfinished ? open_id() : "";
  if (id == unfinished_id_) return;
  if (!unfinished_id_.empty()) storage_->remove_local(unfinished_key(unfinished_id_));
  unfinished_id_ = id;
  try {
    if (!id.empty()) storage_->write_local(unfinished_key(id), "");
  } catch (const StorageError&) {
    return;  // Without the mark, the next start evaluates the workspace again.
  }
}

Library::State Library::state() const {
  if (!open_) return State::Saving;
  if (open_->is_outdated) return State::Outdated;
  if (open_->is_saved()) return State::Saved;
  return open_->failure.empty() ? State::Saving : State::Failed;
}

const Draft* Library::failed_draft() const {
  const bool has_failed = state() == State::Failed;
  if (has_failed && open_->record.summary.is_work) return open_.get();
  for (const DraftPointer& draft : drafts_)
    if (draft->is_unsaved_work() && !draft->failure.empty()) return draft.get();
  return has_failed ? open_.get() : nullptr;
}

bool Library::has_unsaved_work() const {
  return std::ranges::any_of(drafts_, [](const DraftPointer& draft) {
    return draft->is_unsaved_work() && (!draft->is_journalled || !draft->failure.empty());
  });
}

}  // namespace kumiko::ui
