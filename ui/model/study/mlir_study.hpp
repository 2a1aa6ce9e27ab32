#pragma once

#include "ui/model/study/column_text.hpp"
#include "ui/model/study/pages.hpp"

namespace kumiko::ui {

// The columns and the inspector of an MLIR workspace. Its lines are linked by their source alone.
// Each of these needs a scene with a workbench.

/// Gives the column's text.
std::string fill_mlir_column(ColumnText& text, const Column& column, const Scene& scene);
/// The innermost op around the subject.
Chosen find_mlir_subject(const Subject& subject, const Scene& scene);
Verdict mlir_verdict(const Scene& scene);
Page mlir_page(const Scene& scene, const Chosen& chosen);

}  // namespace kumiko::ui
