#include <doctest/doctest.h>

#include "tests/ui/inspector_fixtures.hpp"
#include "ui/model/persistence/format.hpp"

namespace kumiko::ui {
namespace {

const char* const kDot =
    R"(func.func @dot(%a: memref<2xf32>, %b: memref<2xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%sum : memref<f32>)
  return
}
func.func @second(%a: memref<?xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %v = memref.load %a[%c1] : memref<?xi32>
  return %v : i32
}
)";

Playground dot() { return finished(kDot, "[[1, 2], [3, 4], 0]"); }

void use_every_command(Playground& model) {
  model.apply(OpenMenu{Menu::Commands});
  const Dialog all = model.dialog().value().contents();
  model.apply(TextCommand::Escape);
  const std::string workspace = write_workspace(model.workspace());
  for (const Choice& each : all.choices) {
    if (each.detail == "example") continue;
    INFO(each.label);
    apply_and_finish(model, OpenLink{workspace});
    for (const Action& action : each.actions) CHECK_NOTHROW(apply_and_finish(model, action));
    CHECK(times(model.session().diagnostics_json(), "internal-fault") == 0);
  }
}

}  // namespace

TEST_CASE("MLIR is lowered, run on its arguments, and compared") {
  const Playground model = dot();
  CHECK(outputs(model) == R"({"%a":[1.0,2.0],"%b":[3.0,4.0],"%sum":11.0})");
  CHECK(times(shown_text(model, "loops"), "scf.for") == 1);
  CHECK(model.inspector().verdict().text == "All 3 stages agree");
  CHECK_FALSE(model.inspector().is_shown(column_of(model, "fused"), model.layout()));
}

TEST_CASE("an op lights what it was lowered to, and a line lights its op") {
  Playground model = dot();
  apply_and_finish(model, PointAt{kSchemaPane, std::string_view(kDot).find("linalg.dot")});
  CHECK(times(lit_text(model, "loops"), "arith.mulf") == 1);
  const Pane loops = Pane::of_stage(column_of(model, "loops"));
  apply_and_finish(model, PointAt{loops, model.document(loops).text().rfind("memref.load")});
  REQUIRE(model.inspector().lights(0).size() == 1);
  CHECK(model.document(kSchemaPane)
            .buffer()
            .slice(model.inspector().lights(0)[0].range)
            .starts_with("%v ="));
}

TEST_CASE("another function can be run, and its mistakes are marked in the right pane") {
  Playground model = dot();
  apply_and_finish(model, ChooseFunction{"second"});
  CHECK(times(outputs(model), "result 0") == 1);
  apply_and_finish(model, SetText{kInputPane, "[[7]]"});
  CHECK(model.session().problems().at(0).cause.place.value().pane == kSchemaPane);
  apply_and_finish(model, SetText{kInputPane, R"([["seven"]])"});
  CHECK(model.session().problems().at(0).cause.place.value().pane == kInputPane);
}

TEST_CASE("a workspace follows its text from Kumi to MLIR and back, and keeps its passes") {
  Playground model = doubling();
  apply_and_finish(model, ChangePasses{pass_pipeline_of({"licm"})});
  model.apply(Focus{Pane::of_stage(model.pass_pipeline().columns().size() - 1)});
  apply_and_finish(model, SetText{kSchemaPane, kDot});
  CHECK(model.title(kInputPane) == "Arguments");
  apply_and_finish(model, model.banner().value().offer.value().actions.back());
  CHECK(model.session().problem_count() == 0);

  apply_and_finish(model, OpenLink{write_workspace(model.workspace())});
  CHECK(model.pass_pipeline().is_mlir());
  apply_and_finish(model, TextCommand::ToggleComment);
  CHECK(model.document(kSchemaPane).text().starts_with("// func.func"));
  CHECK(model.pass_pipeline().is_mlir());

  apply_and_finish(model, SetText{kSchemaPane, kDoubling});
  CHECK(model.pass_pipeline() == pass_pipeline_of({"licm"}));
}

TEST_CASE(
    "a dropped MLIR file gets arguments, and a schema's export opens and prints its results") {
  Playground model = doubling();
  apply_and_finish(model, OpenFiles{{file("dot.mlir", kDot)}});
  CHECK(times(outputs(model), "%sum") == 1);

  Playground exported = doubling();
  apply_and_finish(exported, ExportCommand::OpenAsMlir);
  CHECK(exported.pass_pipeline().is_mlir());
  CHECK(times(outputs(exported), "printed") == 1);
  CHECK(times(outputs(exported), "42") == 1);
}

TEST_CASE("a link to MLIR cannot open an inspector tab that only Kumi has") {
  Playground model = dot();
  Workspace workspace = model.workspace();
  workspace.settings.inspector.tab = InspectorTab::Graph;
  apply_and_finish(model, OpenLink{write_workspace(workspace)});
  CHECK(model.settings().inspector.tab == InspectorTab::History);
}

TEST_CASE("every command is safe in either language") {
  Playground mlir = dot();
  use_every_command(mlir);
  Playground kumi = doubling();
  kumi.apply(ShowStage{column_of(kumi, "lir_02_inlined")});
  use_every_command(kumi);
}

}  // namespace kumiko::ui
