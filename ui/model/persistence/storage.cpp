#include "ui/model/persistence/storage.hpp"

#include <fmt/format.h>

#include <chrono>
#include <random>

namespace kumiko::ui {
namespace {

std::optional<std::string> text_at(const std::map<std::string, std::string>& texts,
                                   const std::string& key) {
  const auto found = texts.find(key);
  return found == texts.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::int64_t Storage::now() const {
  const auto time = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
}

std::string Storage::new_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

DatabaseState MemoryStorage::Contents::state() const {
  DatabaseState state;
  for (const auto& [key, text] : database) {
    if (key.starts_with(kRecordPrefix)) state.records[key] = text;
    if (key.starts_with(kInputPrefix)) state.inputs.insert(key);
  }
  return state;
}

void MemoryStorage::Contents::commit(const DatabaseChanges& changes) {
  if (changes.input) database[changes.input_key] = changes.input->text;
  if (!changes.record_key.empty()) database[changes.record_key] = changes.record;
  for (const std::string& key : changes.removals) database.erase(key);
}

void MemoryStorage::transact(Decide decide, Done done) {
  contents_->commit(decide(contents_->state()));
  done({});
}

void MemoryStorage::fetch_input(const std::string& key, Fetched fetched) {
  fetched(text_at(contents_->database, key), {});
}

std::vector<std::string> MemoryStorage::local_keys() {
  std::vector<std::string> keys;
  keys.reserve(contents_->local.size());
  for (const auto& [key, text] : contents_->local) keys.push_back(key);
  return keys;
}

std::optional<std::string> MemoryStorage::read_local(const std::string& key) {
  return text_at(contents_->local, key);
}

void MemoryStorage::write_local(const std::string& key, std::string_view text) {
  contents_->local[key] = text;
}

void MemoryStorage::remove_local(const std::string& key) { contents_->local.erase(key); }

}  // namespace kumiko::ui
