#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/inspect/diff.hpp"
#include "ui/model/editor/finder.hpp"
#include "ui/model/inspector/view_state.hpp"
#include "ui/model/language/document.hpp"

// A column's text is the listing of one compiler stage, with what is known about each line.

namespace kumiko::ui {

struct ColumnLine {
  Span source;
  lir::OpId op;
  /// Where `op` stands. For a line that is gone, that is the stage compared with.
  std::size_t stage = 0;
  inspect::Change change = inspect::Change::None;
  std::string note;
  bool is_closer = false;
  /// What the verifier has to say here, and whether this is the use that is at fault.
  std::string fault;
  bool is_cause = false;
};

/// What one column shows: a stage, cut down to one declaration and compared with another stage.
struct ColumnText {
  Document document{Language::Listing};
  std::vector<ColumnLine> lines;
  Finder finder;
  /// The stage alone and whole, as it is copied. Null if there is none, and `absence` says why.
  std::shared_ptr<const Listing> listing;
  std::string absence;
  /// The first thing that the verifier found.
  std::string fault;

  std::string compared_with;
  std::map<inspect::Change, std::size_t> changes;
  /// While stepping: how many rewrites are shown, and what the last of them was.
  std::optional<std::size_t> rewrites_shown;
  std::string rewrite;
  std::size_t rewrites = 0;
};

/// "new", "merged" and so on; empty for none.
std::string_view change_name(inspect::Change change);

/// Keeps the caret and the scrolling of `text`.
void fill_column(ColumnText& text, const Column& column, const ViewState& view_state);

/// Why the pipeline's last stage may not leave the playground. Empty if it may.
std::string export_obstacle(const inspect::Pipeline& pipeline);

}  // namespace kumiko::ui
