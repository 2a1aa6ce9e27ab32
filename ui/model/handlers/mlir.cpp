// A workspace holds Kumi or MLIR, and goes by what its text starts with.

#include "core/mlir/workbench.hpp"
#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::follow_language() {
  Document& program = editor(kSchemaPane);
  const bool was_mlir = recipe().is_mlir();
  // Text that is neither, as in the middle of typing, leaves the language as it is.
  const bool is_mlir =
      mlir::looks_like_mlir(program.text()) || (was_mlir && !program.outline().input_block());
  program.set_language(is_mlir ? Language::Mlir : Language::Kumi);
  if (is_mlir == was_mlir) return;
  if (searched_pane_ && searched_pane_->is_column()) close_find_bar();
  if (focus_.is_column()) focus_ = kSchemaPane;
  player_.pause();
  workspace_.settings.set_language(is_mlir);
  study_.update(workspace_, session_);
  if (is_mlir && !document(kInputPane).text().starts_with('['))
    banner_ = {
        "This is MLIR. The input is now its function's arguments, as a JSON array.", false,
        Choice{"Make arguments", {ViewCommand::DismissBanner, FileCommand::MakeSampleInput}}};
}

std::optional<std::string> Playground::sample_arguments() const {
  const mlir::Workbench bench({"", document(kSchemaPane).text()});
  if (!bench.ok()) return std::nullopt;
  const bool has_function = std::ranges::count(bench.functions(), settings().function) > 0;
  std::string sample = bench.example_arguments(has_function ? settings().function : "");
  return sample.empty() ? std::nullopt : std::optional(std::move(sample));
}

void Playground::handle(const ChooseFunction& action) {
  workspace_.settings.function = action.name;
  session_.input_changed();
  make_sample_input();
}

void Playground::open_mlir(const std::string& program) {
  Workspace workspace(program, "[]\n");
  workspace.schemas.front().name = file_name(settings().title, ".mlir");
  workspace.settings.title = settings().title + " in MLIR";
  open_new(std::move(workspace));
}

}  // namespace kumiko::ui
