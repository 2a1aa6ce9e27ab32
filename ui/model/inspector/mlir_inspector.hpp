#pragma once

#include "core/mlir/debugger.hpp"
#include "ui/model/inspector/column_text.hpp"
#include "ui/model/inspector/pages.hpp"

namespace kumiko::ui {

// These functions make the columns and the inspector of an MLIR workspace. Its lines are linked by
// their source alone. Each of these needs a view state with a workbench.

void fill_mlir_column(ColumnText& text, ColumnText* before, const Column& column,
                      const ViewState& view_state);
/// The innermost op around the subject.
ResolvedSubject find_mlir_subject(const Subject& subject, const ViewState& view_state);
Verdict mlir_verdict(const ViewState& view_state);
/// The step of the current column, or the input if that column has no code.
mlir::Step current_step(const ViewState& view_state);

/// What an MLIR page is made from. The debugger serves the Debug tab, and the watch the Values tab.
/// Either is null until it has something to show.
struct MlirPageSources {
  const ViewState& view_state;
  const ResolvedSubject& chosen;
  const mlir::Debugger* debugger;
  const mlir::Debugger* watch;
};

inline constexpr std::size_t kMostMlirValues = 60;

Page mlir_page(const MlirPageSources& sources);
// These three are in mlir_run_pages.cpp.
Page mlir_values_page(const MlirPageSources& sources);
Page mlir_debug_page(const MlirPageSources& sources);
Page mlir_graph_page(const MlirPageSources& sources);

}  // namespace kumiko::ui
