#include "ui/model/keeping/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

namespace kumiko::ui {
namespace {

constexpr std::string_view kRecordPrefix = "workspace.";

std::string record_key(const std::string& id) { return std::string(kRecordPrefix) + id; }
std::string held_key(const std::string& id) { return "held." + id; }
std::string unfinished_key(const std::string& id) { return "unfinished." + id; }

std::string new_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace

std::int64_t milliseconds_since_1970() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

std::vector<Library::Entry> Library::entries() const {
  std::vector<Entry> all;
  all.reserve(unsaved_.size());
  for (const auto& [id, workspace] : unsaved_)
    all.push_back({id, summarise_record(write_record(workspace, milliseconds_since_1970()))});
  for (const std::string& key : storage_->keys()) {
    if (!key.starts_with(kRecordPrefix)) continue;
    const std::string id = key.substr(kRecordPrefix.size());
    if (unsaved_.contains(id)) continue;
    try {
      all.push_back({id, summarise_record(storage_->read(key).value_or(""))});
    } catch (const FormatError&) {
      all.push_back({id, {.title = "A workspace that cannot be read"}});
    }
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const Entry& each) { return each.summary.time; });
  return all;
}

std::optional<std::string> Library::last_used() const {
  std::optional<std::string> own = storage_->last_shown();
  if (own && storage_->read(record_key(*own))) return own;
  const std::vector<Entry> all = entries();
  return all.empty() ? std::nullopt : std::optional(all.front().id);
}

bool Library::is_held(const std::string& id) const {
  return storage_->read(held_key(id)).has_value();
}

bool Library::was_unfinished(const std::string& id) const {
  return storage_->read(unfinished_key(id)).has_value();
}

bool Library::has_unsaved_work() const {
  return std::ranges::any_of(unsaved_, [](const auto& each) { return each.second.is_work; });
}

Workspace Library::read(const std::string& id) const {
  if (unsaved_.contains(id)) return unsaved_.at(id);
  const std::optional<std::string> record = storage_->read(record_key(id));
  if (!record) throw FormatError("has been deleted");
  return read_record(*record);
}

void Library::open(const std::string& id, const Workspace& workspace) {
  leave();
  id_ = id;
  is_work_ = workspace.is_work;
  is_unfinished_ = was_unfinished(id);
  large_input_key_ = workspace.large_input ? workspace.large_input->key : "";
  storage_->set_last_shown(id);
  if (!is_held(id)) hold();
}

void Library::open_new() {
  leave();
  id_ = new_id();
  hold();
}

void Library::save(Workspace& workspace) {
  if (!holds_) open_new();
  is_work_ = workspace.is_work;
  // Records share a large input, but it went with the last of them if this one did not exist yet.
  std::optional<LargeInput>& large = workspace.large_input;
  if (large && large->file && large->key != large_input_key_ && !is_used(large->key))
    large->key.clear();
  try {
    if (large && large->key.empty()) {
      const std::string key = "input." + new_id();
      storage_->write_large(key, large->file->text);
      large->key = key;
      if (large_input_key_.empty()) large_input_key_ = key;
    }
    // Another tab must never find the record without its mark.
    if (!is_held(id_)) storage_->write(held_key(id_), "");
    storage_->write(record_key(id_), write_record(workspace, milliseconds_since_1970()));
  } catch (const StorageError&) {
    unsaved_.insert_or_assign(id_, workspace);
    throw;
  }
  unsaved_.erase(id_);
  storage_->set_last_shown(id_);
  const std::string old_key = std::exchange(large_input_key_, large ? large->key : "");
  if (old_key != large_input_key_) remove_if_unused(old_key);
}

void Library::remove(const std::string& id) {
  std::optional<LargeInput> large;
  try {
    large = read(id).large_input;
  } catch (const FormatError&) {
    large.reset();  // There is no telling which input an unreadable record refers to.
  }
  unsaved_.erase(id);
  for (const std::string& key : {record_key(id), unfinished_key(id), held_key(id)})
    storage_->remove(key);
  if (large) remove_if_unused(large->key);
}

/// The text is searched, so that a record in a newer format keeps its input too.
bool Library::is_used(const std::string& large_input_key) const {
  return std::ranges::any_of(storage_->keys(), [&](const std::string& key) {
    return key.starts_with(kRecordPrefix) &&
           storage_->read(key).value_or("").find(large_input_key) != std::string::npos;
  });
}

void Library::remove_if_unused(const std::string& large_input_key) {
  if (!large_input_key.empty() && !is_used(large_input_key))
    storage_->remove_large(large_input_key);
}

void Library::set_unfinished(bool is_unfinished) {
  if (std::exchange(is_unfinished_, is_unfinished) != is_unfinished)
    set_flag(unfinished_key(id_), is_unfinished);
}

void Library::release() {
  if (!holds_) return;
  holds_ = false;
  storage_->remove(held_key(id_));
  released_record_ = fingerprint(storage_->read(record_key(id_)).value_or(""));
}

bool Library::resume() {
  const std::optional<std::uint64_t> left = std::exchange(released_record_, std::nullopt);
  if (!left) return false;
  if (is_held(id_) || *left != fingerprint(storage_->read(record_key(id_)).value_or("")))
    return true;
  hold();
  return false;
}

void Library::hold() {
  holds_ = true;
  set_flag(held_key(id_), true);
}

void Library::leave() {
  set_unfinished(false);
  // An example that was only looked at is not worth a place in the list.
  if (holds_ && !is_work_) remove(id_);
  if (holds_) storage_->remove(held_key(id_));
  holds_ = is_work_ = false;
  large_input_key_.clear();
}

void Library::set_flag(const std::string& key, bool is_set) {
  if (!is_set) return storage_->remove(key);
  try {
    storage_->write(key, "");
  } catch (const StorageError&) {
    return;  // Saving will fail too, and say so.
  }
}

}  // namespace kumiko::ui
