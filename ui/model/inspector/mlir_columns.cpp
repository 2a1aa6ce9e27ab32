#include <algorithm>

#include "core/mlir/workbench.hpp"
#include "ui/model/inspector/mlir_inspector.hpp"

namespace kumiko::ui {

std::string fill_mlir_column(ColumnText& text, const Column& column, const ViewState& view_state) {
  const mlir::Step step = mlir::kSteps.at(column.index);
  if (std::ranges::count(view_state.bench->steps(), step) == 0) {
    text.absence = step == mlir::Step::Fused
                       ? "Add a transform script with `transform.loop.fuse_sibling` to fuse loops."
                       : "The program has no linalg op to lower.";
    return "";
  }
  const mlir::Stage& stage = view_state.bench->stage(step);
  if (!stage.ok()) {
    text.absence = "Refused: " + stage.errors.front().message;
    return "";
  }
  text.listing = {view_state.bench, &stage.listing};
  const bool is_compared = step != mlir::Step::Input && view_state.settings.columns.shows_diffs;
  if (is_compared) text.compared_with = view_state.pass_pipeline[0].title;
  // The printer numbers values afresh in each stage, so other text is no sign of a rewrite.
  const Listing& before =
      is_compared ? view_state.bench->stage(mlir::Step::Input).listing : stage.listing;
  std::string contents;
  for (const inspect::DiffLine& line : inspect::diff(before, stage.listing)) {
    const Listing& from = is_gone(line.change) ? before : stage.listing;
    const auto change =
        line.change == inspect::Change::Rewritten ? inspect::Change::None : line.change;
    contents += text.lines.empty() ? "" : "\n";
    contents += from.line(line.line);
    text.lines.push_back(
        {.source = from.lines()[line.line].source, .change = change, .is_closer = line.is_closer});
    if (change != inspect::Change::None && !line.is_closer) ++text.changes[change];
  }
  return contents;
}

ResolvedSubject find_mlir_subject(const Subject& subject, const ViewState& view_state) {
  const auto* source = std::get_if<SourceSubject>(&subject);
  if (source == nullptr || source->tab != 0 || !view_state.files.front()) return {};
  const Span wanted{view_state.files.front(), static_cast<std::uint32_t>(source->range.begin),
                    static_cast<std::uint32_t>(source->range.end)};
  Span found;
  for (const ListingLine& line : view_state.bench->stage(mlir::Step::Input).listing.lines())
    if (line.source.contains(wanted) && (!found.file || found.contains(line.source)))
      found = line.source;
  return found.file ? ResolvedSubject{.provenance = inspect::Provenance({found}), .span = found}
                    : ResolvedSubject{};
}

}  // namespace kumiko::ui
