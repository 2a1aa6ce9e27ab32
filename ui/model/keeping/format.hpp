#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "ui/model/appearance.hpp"
#include "ui/model/workspace.hpp"

// The stored forms of a workspace, which docs/formats.md describes. What has been written must
// stay readable: add members, or raise the version and migrate.

namespace kumiko::ui {

constexpr int kFormatVersion = 1;

/// Its message completes "The link ..." or "The file ...".
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// For a link or a file: it holds a large input too, and nothing about this machine.
std::string write_workspace(const Workspace& workspace);
Workspace read_workspace(std::string_view text);
bool looks_like_workspace(std::string_view text);

/// For the library: it adds paths and the time, and refers to a large input by its key.
std::string write_record(const Workspace& workspace, std::int64_t time);
Workspace read_record(std::string_view text);

/// What the library needs to know of a record without opening it.
struct RecordSummary {
  std::string title;
  std::int64_t time = 0;  ///< Milliseconds since 1970.
  std::size_t lines = 0;
  bool is_work = true;
  std::string large_input_key;
};
RecordSummary summarise_record(std::string_view text);

std::string write_appearance(const Appearance& appearance);
/// Leaves alone what it cannot read.
void read_appearance(std::string_view text, Appearance& appearance);

}  // namespace kumiko::ui
