#include "ui/model/persistence/journal.hpp"

#include <algorithm>
#include <cstdlib>

#include "ui/model/persistence/settings_format.hpp"

namespace kumiko::ui {
namespace {

constexpr std::string_view kJournalName = "kumiko-journal";

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Draft draft_of(std::string_view record) {
  Draft draft;
  draft.record = {std::string(record), summarise_record(record)};
  draft.history = {draft.content()};
  draft.is_own = draft.is_dirty = draft.is_journalled = true;
  return draft;
}

}  // namespace

std::string write_journal(const Draft& draft, bool with_input, bool as_copy) {
  Json header{{"format", kJournalName}, {"version", kJournalVersion},
              {"id", draft.id},         {"copy", draft.copy_id},
              {"shared", as_copy},      {"edited", !draft.is_saved()}};
  for (const std::uint64_t content : draft.history)
    header["history"].push_back(std::to_string(content));
  std::string text = header.dump() + '\n' + draft.record.text + '\n';
  if (with_input) text += draft.record.input->text;
  return text;
}

Draft read_journal(const std::string& key, std::string_view text) {
  if (key.starts_with(kRecordPrefix)) {
    Draft draft = draft_of(text);
    draft.id = key.substr(kRecordPrefix.size());
    draft.is_migrated = true;
    return draft;
  }
  try {
    const Json header = Json::parse(take_line(text));
    if (header.at("version").get<double>() > kJournalVersion) throw FormatError::newer();
    Draft draft = draft_of(take_line(text));
    draft.id = string_of(header.at("id"));
    draft.copy_id = string_of(header.at("copy"));
    draft.is_shared = header.at("shared").get<bool>();
    draft.is_own = header.at("edited").get<bool>();
    if (!draft.is_own) draft.committed = draft.content();
    draft.history.clear();
    for (const Json& content : header.at("history"))
      draft.history.push_back(std::strtoull(string_of(content).c_str(), nullptr, 10));
    // The key is a hash, so an input that was cut short or altered is never taken for the real one.
    if (input_key_for(text) == draft.record.summary.input_key)
      draft.record.input = std::make_shared<SourceFile>(SourceFile{"", std::string(text)});
    return draft;
  } catch (const Json::exception&) {
    throw FormatError::damaged();
  }
}

}  // namespace kumiko::ui
