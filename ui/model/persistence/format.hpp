#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "ui/model/workspace/appearance.hpp"
#include "ui/model/workspace/workspace.hpp"

// These are the stored forms of a workspace, which docs/formats.md describes. What has been written
// must stay readable: add members, or raise the version and migrate.

namespace kumiko::ui {

constexpr int kFormatVersion = 1;

/// Its message completes "The link ..." or "The file ...".
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  static FormatError damaged() { return FormatError("is damaged, or is not a Kumiko workspace"); }
  static FormatError newer() {
    return FormatError("was made by a newer Kumiko, and this one cannot read it");
  }
};

/// For a link or a file: it holds a large input too, and nothing about this machine.
std::string write_workspace(const Workspace& workspace);
Workspace read_workspace(std::string_view text);
bool looks_like_workspace(std::string_view text);

/// What the library needs to know of a record without opening it.
struct RecordSummary {
  std::string title;
  std::int64_t time = 0;  ///< When it was last edited or chosen, in milliseconds since 1970.
  std::size_t lines = 0;
  bool is_work = true;
  std::string input_key;  ///< Empty if the input is in the record itself.
  /// A hash of the work itself: the texts, names, passes and feeds, but not how they are viewed.
  std::uint64_t content = 0;

  bool operator==(const RecordSummary&) const = default;
};

/// A workspace as the library stores it. It adds paths and the time, and refers to a long input by
/// a key, so that the input is not written again with each change to the schema.
struct Record {
  std::string text;
  RecordSummary summary;
  std::shared_ptr<const SourceFile> input;  ///< What `input_key` stands for, if it is in memory.
};

/// It keeps the time of `previous` if their content is the same. The workspace remembers the key.
Record make_record(Workspace& workspace, std::int64_t time, const RecordSummary& previous = {});
Workspace read_record(std::string_view text);
RecordSummary summarise_record(std::string_view text);
/// Equal inputs get the same key, and so are stored once.
std::string input_key_for(std::string_view text);

std::string write_appearance(const Appearance& appearance);
/// Leaves alone what it cannot read.
void read_appearance(std::string_view text, Appearance& appearance);

}  // namespace kumiko::ui
