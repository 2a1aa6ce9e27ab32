#pragma once

#include "ui/model/inspector/column_text.hpp"
#include "ui/model/inspector/pages.hpp"

namespace kumiko::ui {

// These functions make the columns and the inspector of an MLIR workspace. Its lines are linked by
// their source alone. Each of these needs a view state with a workbench.

/// Returns the column's text.
std::string fill_mlir_column(ColumnText& text, const Column& column, const ViewState& view_state);
/// The innermost op around the subject.
ResolvedSubject find_mlir_subject(const Subject& subject, const ViewState& view_state);
Verdict mlir_verdict(const ViewState& view_state);
Page mlir_page(const ViewState& view_state, const ResolvedSubject& chosen);

}  // namespace kumiko::ui
