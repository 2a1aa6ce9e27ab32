// The library's transactions. One runs at a time. It either saves one draft, so that a draft with
// no room stops no other, or only reads and deletes, which works in a full database too.

#include <algorithm>

#include "ui/model/persistence/library.hpp"

namespace kumiko::ui {
namespace {

constexpr std::int64_t kFirstRetryDelay = 2000;
constexpr std::int64_t kLongestRetryDelay = 60'000;

}  // namespace

/// What a transaction was for and what it decided, kept until the database has answered.
struct Library::Transaction {
  DraftPointer draft;  ///< Null if it only reads and deletes.
  bool has_read = false;
  Placement placement = Placement::Unreadable;
  std::uint64_t revision = 0;
  std::uint64_t content = 0;
  std::optional<StoredRecord> written_record;
  std::string written_input;
  std::size_t deletion_count = 0;
  std::set<std::string> removed_ids;
};

void Library::refresh() {
  wants_reading_ = true;
  run_transactions();
}

void Library::flush() {
  flush_due_.reset();
  typing_since_.reset();
  if (!read_failure_.empty()) wants_reading_ = true;
  for (const DraftPointer& draft : drafts_)
    if (draft->is_dirty || !draft->failure.empty()) draft->is_queued = true;
  run_transactions();
}

std::optional<Milliseconds> Library::time_until_flush() const {
  if (!flush_due_) return std::nullopt;
  const std::int64_t wait = *flush_due_ - storage_->now();
  // No wait is this long, unless the clock has been set back.
  return Milliseconds(wait > kLongestRetryDelay ? 0 : std::max<std::int64_t>(wait, 0));
}

void Library::plan_retry() {
  retry_delay_ = std::clamp(2 * retry_delay_, kFirstRetryDelay, kLongestRetryDelay);
  if (!flush_due_) flush_due_ = storage_->now() + retry_delay_;
}

void Library::suspend() {
  // The tab that holds the record may have changed it, so this tab's version must be checked again.
  if (is_open_elsewhere() && open_->is_own) {
    open_->committed.reset();
    open_->is_dirty = true;
    open_->is_journalled = false;
  }
  complete_journals();
  flush();
  is_suspended_ = true;
  for (const DraftPointer& draft : drafts_) update_hold(*draft);
  storage_->release(tab_name_);
}

void Library::resume() {
  if (std::exchange(is_suspended_, false)) storage_->hold(tab_name_);
  wants_reading_ = true;
  flush();
}

/// A loop, because a database that answers at once comes back here from inside `transact`.
void Library::run_transactions() {
  if (std::exchange(is_running_, true)) return;
  while (!is_waiting_) {
    const auto transaction = std::make_shared<Transaction>();
    if (!std::exchange(wants_reading_, false)) {
      const auto queued = std::ranges::find_if(drafts_, &Draft::is_queued);
      if (queued == drafts_.end()) break;
      transaction->draft = *queued;
      transaction->draft->is_queued = false;
    }
    is_waiting_ = true;
    storage_->transact(
        [this, transaction](DatabaseState state) { return decide(*transaction, std::move(state)); },
        [this, transaction](const Failure& failure) {
          is_waiting_ = false;
          if (transaction->draft) {
            finish_save(*transaction, failure);
          } else {
            finish_reading(*transaction, failure);
          }
          run_transactions();
        });
  }
  is_running_ = false;
}

DatabaseChanges Library::decide(Transaction& transaction, DatabaseState state) {
  catalog_.update(std::move(state));
  transaction.has_read = has_read_database_ = true;
  read_failure_.clear();
  const std::optional<std::vector<std::string>> journals = recover_journals();

  DatabaseChanges changes;
  if (!transaction.draft) {
    decide_removals(transaction, changes);
  } else if (std::ranges::count(drafts_, transaction.draft) > 0) {
    decide_save(transaction, changes);
  }
  if (open_ && open_ != transaction.draft) check_open_draft();

  // An input goes with the last record, journal or draft that refers to it.
  const auto is_used = [&](const std::string& key) {
    for (const auto& [id, stored] : catalog_.records) {
      const bool stays =
          !transaction.removed_ids.contains(id) && record_key(id) != changes.record_key;
      if (stays && stored.may_use(key)) return true;
    }
    for (const DraftPointer& draft : drafts_)
      if (draft->record.summary.input_key == key) return true;
    return !journals || std::ranges::any_of(*journals, [&](const std::string& text) {
      return text.find(key) != std::string::npos;
    });
  };
  for (const std::string& key : catalog_.inputs)
    if (!is_used(key)) changes.removals.push_back(key);
  for (const std::string& key : changes.removals) catalog_.inputs.erase(key);
  return changes;
}

void Library::decide_save(Transaction& transaction, DatabaseChanges& changes) {
  Draft& draft = *transaction.draft;
  const std::string old_id = draft.id;
  transaction.placement = place(draft, catalog_, *storage_);
  transaction.revision = draft.revision;
  transaction.content = draft.content();
  if (transaction.placement == Placement::Unreadable) return;
  draft.is_outdated = transaction.placement == Placement::Outdated;
  update_hold(draft);
  if (transaction.draft == open_) remember_open_draft();
  if (draft.id != old_id) {
    discarded_.insert(old_id);
    wants_reading_ = true;
  }
  if (transaction.placement != Placement::AlreadyStored) draft.committed.reset();
  if (draft.is_outdated) return;

  const Record& record = draft.record;
  if (record.input && !catalog_.inputs.contains(record.summary.input_key)) {
    draft.committed.reset();
    changes.input_key = transaction.written_input = record.summary.input_key;
    changes.input = record.input;
  }
  if (transaction.placement == Placement::Write || draft.is_dirty) {
    changes.record_key = record_key(draft.id);
    changes.record = record.text;
    transaction.written_record.emplace(record.text, record.summary);
  }
}

void Library::finish_save(const Transaction& transaction, const Failure& failure) {
  const DraftPointer& draft = transaction.draft;
  if (std::ranges::count(drafts_, draft) == 0) return;
  const bool is_unreadable = failure.empty() && transaction.placement == Placement::Unreadable;
  draft->failure = is_unreadable ? "its saved copy could not be read" : failure;
  if (!draft->failure.empty()) {
    if (!draft->is_journalled) journal(*draft, true);
    plan_retry();
    // Only its view is not stored, which is no reason to keep it in memory.
    if (draft != open_ && draft->is_saved()) drop_draft(draft);
    return;
  }

  if (failed_draft() == nullptr) retry_delay_ = 0;
  if (transaction.written_record)
    catalog_.records.insert_or_assign(draft->id, *transaction.written_record);
  if (!transaction.written_input.empty()) catalog_.inputs.insert(transaction.written_input);
  if (transaction.placement != Placement::Outdated) draft->note_commit(transaction.content);
  if (draft == open_ && draft->is_own && draft->record.summary.is_work)
    storage_->ask_for_persistence();
  if (draft->revision != transaction.revision) return;
  draft->is_dirty = false;
  remove_journal(*draft);
  if (draft != open_) drop_draft(draft);
}

/// Another tab may have changed or deleted its record, or the browser may have cleared it.
void Library::check_open_draft() {
  if (!open_->is_saved()) return;
  const StoredRecord* stored = catalog_.find(open_->id);
  if (stored != nullptr && !stored->text) return;
  const Record& record = open_->record;
  if (stored != nullptr && stored->has_content(open_->content()) &&
      (!record.input || catalog_.inputs.contains(record.summary.input_key)))
    return update_hold(*open_);
  open_->committed.reset();
  open_->is_queued = true;
}

void Library::decide_removals(Transaction& transaction, DatabaseChanges& changes) {
  transaction.deletion_count = deletions_.size();
  for (const auto& [id, contents] : deletions_) {
    const StoredRecord* stored = catalog_.find(id);
    if (stored == nullptr) continue;
    if (catalog_.held.contains(id) || id == open_id()) {
      refusal_ = "it is open somewhere else. Close it there first";
    } else if (stored->summary ? std::ranges::count(contents, stored->summary->content) == 0
                               : !contents.empty()) {
      refusal_ = "it has changed since it was listed";
    } else {
      transaction.removed_ids.insert(id);
    }
  }
  for (const std::string& id : std::exchange(discarded_, {})) {
    const StoredRecord* stored = catalog_.find(id);
    if (stored != nullptr && stored->summary && !stored->summary->is_work &&
        !catalog_.held.contains(id) && id != open_id())
      transaction.removed_ids.insert(id);
  }
  for (const std::string& id : transaction.removed_ids) changes.removals.push_back(record_key(id));
}

void Library::finish_reading(const Transaction& transaction, const Failure& failure) {
  const std::size_t tried = transaction.has_read ? transaction.deletion_count : deletions_.size();
  deletions_.erase(deletions_.begin(), deletions_.begin() + static_cast<std::ptrdiff_t>(tried));
  if (failure.empty()) {
    for (const std::string& id : transaction.removed_ids) catalog_.records.erase(id);
  } else if (tried > 0) {
    refusal_ = failure;
  }
  if (!transaction.has_read) {
    read_failure_ = failure;
    plan_retry();
  }
  if (!is_starting()) return;

  // One failed read should not make the page start without the work.
  const bool has_read_all =
      transaction.has_read && std::ranges::all_of(catalog_.records, [](const auto& each) {
        return each.second.text.has_value();
      });
  starting_tries_ = has_read_all ? 0 : starting_tries_ - 1;
  wants_reading_ = wants_reading_ || is_starting();
  if (!is_starting() && !has_read_database_) recover_journals();
}

}  // namespace kumiko::ui
