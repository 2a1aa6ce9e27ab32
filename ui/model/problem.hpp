#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"
#include "ui/model/pane.hpp"
#include "ui/model/text/text_buffer.hpp"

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
  /// Empty when no editor shows it: in an imported schema, or for a fault of our own.
  std::optional<Place> place;
};

/// An error, worded and placed for the screen.
struct Problem {
  Statement cause;
  std::vector<Statement> notes;  ///< Each message starts with its location.
  std::string hint;
};

/// `input_file` is the input's id in `sources`, if it is among them.
Problem describe(const Diagnostic& diagnostic, const SourceSet& sources, FileId input_file);

inline std::string fault_message(const std::string& what) {
  return "Kumiko itself failed: " + what;
}

}  // namespace kumiko::ui
