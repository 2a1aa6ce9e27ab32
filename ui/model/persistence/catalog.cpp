#include "ui/model/persistence/catalog.hpp"

#include <utility>

namespace kumiko::ui {

StoredRecord::StoredRecord(std::optional<std::string> stored_text) : text(std::move(stored_text)) {
  try {
    if (text) summary = summarise_record(*text);
  } catch (const FormatError&) {
    summary.reset();  // Opening it will say what is wrong.
  }
}

bool StoredRecord::may_use(const std::string& input_key) const {
  if (summary) return summary->input_key == input_key;
  return !text || text->find(input_key) != std::string::npos;
}

void Catalog::update(DatabaseState state) {
  auto known = std::exchange(records, {});
  for (auto& [key, text] : state.records) {
    const std::string id = key.substr(kRecordPrefix.size());
    const auto old = known.find(id);
    const bool is_same = old != known.end() && old->second.text == text;
    records.emplace(id, is_same ? std::move(old->second) : StoredRecord(std::move(text)));
  }
  inputs = std::move(state.inputs);
  held = std::move(state.held);
}

const StoredRecord* Catalog::find(const std::string& id) const {
  const auto found = records.find(id);
  return found == records.end() ? nullptr : &found->second;
}

}  // namespace kumiko::ui
