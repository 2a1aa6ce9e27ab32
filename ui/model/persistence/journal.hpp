#pragma once

#include <string>

#include "ui/model/persistence/draft.hpp"

// A journal is a draft in the local store. It is written at once, where a transaction would not
// outlast a closing page, and is removed when the database has committed the draft.

namespace kumiko::ui {

constexpr int kJournalVersion = 1;

/// With `as_copy`, replaying it will leave the draft's present record alone.
std::string write_journal(const Draft& draft, bool with_input, bool as_copy);

/// Reads a journal, or a record that an earlier release kept in the local store. Throws a
/// FormatError.
Draft read_journal(const std::string& key, std::string_view text);

}  // namespace kumiko::ui
