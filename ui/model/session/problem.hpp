#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"
#include "ui/model/editor/text_buffer.hpp"
#include "ui/model/workspace/pane.hpp"

// A problem is a compiler diagnostic, worded and placed for the editors.

namespace kumiko::ui {

/// A range in one of the editors.
struct Place {
  Pane pane;
  TextRange range;
};

/// A message about somewhere.
struct Statement {
  std::string message;
  std::string location;  ///< "schema.kumi:12:5", or empty.
  /// Empty when no editor shows it: in a large input, or for a fault of our own.
  std::optional<Place> place;
};

/// An error, worded and placed for the screen.
struct Problem {
  Statement cause;
  std::vector<Statement> notes;  ///< Each message starts with its location.
  std::string hint;
};

/// The editor of each file that has one.
using FilePanes = std::map<FileId, Pane>;

Problem describe(const Diagnostic& diagnostic, const SourceSet& sources, const FilePanes& panes);

inline std::string fault_message(const std::string& what) {
  return "Kumiko itself failed: " + what;
}

}  // namespace kumiko::ui
