// What the page says of a pass agrees with the listings. tests/fuzz/change_records_test.cpp checks
// the same on random schemas.

#include <doctest/doctest.h>

#include "tests/ui/inspector_fixtures.hpp"

namespace kumiko::ui {
namespace {

constexpr const char* kLowered = "lir_00_unoptimized";

Playground over_xs(const std::string& declarations, const std::vector<std::string>& passes) {
  Playground model =
      finished("schema do\ninput do\narray :xs do float :x end\nfloat :a\nfloat :b\nend\n" +
                   declarations + "\nend\n",
               R"({"xs": [1, 2, 3, 4], "a": 1, "b": 2})");
  const PassPipeline pass_pipeline = pass_pipeline_of(passes);
  apply_and_finish(model, ChangePasses{pass_pipeline, pass_pipeline.last_lir()});
  return model;
}

std::string history_of(Playground& model, std::string_view source) {
  apply_and_finish(model, PointAt{kSchemaPane, model.document(kSchemaPane).text().find(source)});
  return inspector(model);
}

std::string tab(Playground& model, InspectorTab tab) {
  change_view(model, [&](InspectorSettings& view) { view.tab = tab; });
  finish_inspection(model);
  return inspector(model);
}

TEST_CASE("a remark names an expression only if its own value was concerned") {
  Playground bakery(Host{});
  finish_work(bakery);
  const std::string sum = history_of(bakery, "fn(:sum");
  CHECK_MESSAGE(times(sum, "fn(:sum, due) has been calculated already") == 0, sum);
  CHECK_MESSAGE(times(sum, "(the load_input for fn(:sum, due))") > 0, sum);
  const std::string select = history_of(bakery, "select(");
  CHECK_MESSAGE(times(select, "no pass changes") == 0, select);

  Playground counting = over_xs("value :n, fn(:count_if, input.xs.x > 2, true)", {"licm"});
  const std::string count = history_of(counting, "fn(:count_if");
  CHECK_MESSAGE(times(count, "(the const for") > 0, count);
}

TEST_CASE("a loop's element is named as a register, and a successor's events are its own") {
  Playground model =
      over_xs("let :x, input.xs.x\nlet :y, x * input.a\nvalue :v, y + y * 1.0 + x * 1.0",
              {"inline", "cse", "simplify"});
  CHECK_MESSAGE(times(shown_text(model, "inline"), "replaced by L") == 0,
                shown_text(model, "inline"));
  CHECK(times(shown_text(model, "inline"), "replaced by %xs_el_") > 0);
  const std::string told = history_of(model, "y + y");
  CHECK_MESSAGE(times(told, "; then %t") == 1, told);
  const std::string remarks = tab(model, InspectorTab::Remarks);
  CHECK_MESSAGE(times(remarks, "does not rule out that %xs_el_") == 1, remarks);
}

TEST_CASE("a let that no longer runs is not blamed") {
  Playground model =
      over_xs("let :x, input.xs.x * 2.0\nvalue :v, fn(:sum, x)", {"inline", "cse", "fuse"});
  for (const char* stage : {"cse", "fuse"}) {
    model.apply(ChooseStage{column_of(model, stage)});
    CHECK(times(tab(model, InspectorTab::Remarks), "each declaration") == 0);
  }
}

TEST_CASE("a hand edit is part of an instruction's history") {
  Playground model = over_xs("value :v, input.a * input.b", {});
  apply_and_finish(model, EditByHand{column_of(model, kLowered)});
  apply_and_finish(model, SetText{kEditPane, replaced(model.document(kEditPane).text(), "core.mul",
                                                      "core.add")});
  const std::string told = history_of(model, "* input.b");
  CHECK_MESSAGE(times(told, "no pass changes") == 0, told);
  CHECK(times(shown_text(model, "edit"), ". rewritten. ") == 1);
}

TEST_CASE("a fault in a hand edit has its line") {
  Playground model = over_xs("value :v, input.a * input.b", {});
  apply_and_finish(model, EditByHand{column_of(model, kLowered)});
  const std::string edited = replaced(model.document(kEditPane).text(), "yield %", "yield %no");
  apply_and_finish(model, SetText{kEditPane, edited});
  const ColumnText& text = model.inspector().text(column_of(model, "edit"));
  CHECK(text.fault.starts_with("Line 6: "));
  CHECK(times(edited.substr(0, text.fault_offset.value()), "\n") == 5);
}

TEST_CASE("cost counts iterations, so fusion shows") {
  Playground model =
      over_xs("value :v, fn(:max, input.xs.x) - fn(:min, input.xs.x)", {"cse", "fuse"});
  const std::string cost = tab(model, InspectorTab::Cost);
  CHECK_MESSAGE(times(cost, "+ 8 iterations") == 1, cost);
  CHECK_MESSAGE(times(cost, "+ 4 iterations") == 1, cost);
  CHECK_MESSAGE(times(shown_text(model, "fuse"), "fused with L1") == 1, shown_text(model, "fuse"));
}

TEST_CASE("a pass says why it leaves alike code in two declarations, and swapped operands") {
  Playground apart =
      over_xs("value :lo, fn(:min, input.xs.x)\nvalue :hi, fn(:max, input.xs.x)", {"fuse"});
  const std::string loops = tab(apart, InspectorTab::Remarks);
  CHECK_MESSAGE(times(loops, "fusion works within one") == 1, loops);
  Playground swapped = over_xs("value :v, (input.a + input.b) * (input.b + input.a)", {"cse"});
  const std::string sums = tab(swapped, InspectorTab::Remarks);
  CHECK_MESSAGE(times(sums, "order") == 1, sums);
}

TEST_CASE("a broken pass goes where its fault shows, or says why it does not") {
  Playground bakery(Host{});
  finish_work(bakery);
  apply_and_finish(bakery, AddPass{"broken-cse"});
  CHECK(bakery.inspector().verdict().text == "broken-cse made LIR that is not valid");

  Playground harmless = doubling();
  apply_and_finish(harmless, AddPass{"broken-cse"});
  CHECK(times(tab(harmless, InspectorTab::Cost), "Its fault does not show here") == 1);
}

TEST_CASE(
    "Debug keeps its run behind another tab, runs to the selected value, and ends with the "
    "results") {
  Playground model = over_xs("value :v, fn(:sum, input.xs.x) / input.a", {});
  tab(model, InspectorTab::Debug);
  apply_and_finish(model, PointAt{kSchemaPane, model.document(kSchemaPane).text().find("/ input")});
  apply_and_finish(model, DebugCommand::ToSelection);
  const std::string stopped = inspector(model);
  CHECK_MESSAGE(times(stopped, "= div(") == 1, stopped);
  tab(model, InspectorTab::Remarks);
  CHECK(tab(model, InspectorTab::Debug) == stopped);
  for (int step = 0; step < 3; ++step) apply_and_finish(model, DebugCommand::Step);
  CHECK_MESSAGE(times(inspector(model), "v: 10.0") == 1, inspector(model));
}

TEST_CASE("with a filter, stepping counts only what is shown, and the filter follows a rename") {
  Playground model = over_xs("value :u, input.a * input.a\nvalue :v, input.b * input.b", {"cse"});
  change_view(model, [](InspectorSettings& view) { view.columns.declaration = "v"; });
  model.apply(InspectorCommand::NextRewrite);
  const ColumnText& text = model.inspector().text(column_of(model, "cse"));
  CHECK(text.rewrites.size() == 1);
  CHECK(text.rewrites_shown == 1);
  CHECK(text.size == 3);
  CHECK(text.earlier_size == 4);
  CHECK(model.inspector().source_to_reveal(0).value().begin ==
        model.document(kSchemaPane).text().rfind("input.b"));
  apply_and_finish(
      model, SetText{kSchemaPane, replaced(model.document(kSchemaPane).text(), ":v,", ":w,")});
  CHECK(model.settings().inspector.columns.declaration == "w");
}

TEST_CASE("lines of the reading form are copied as exact text") {
  Playground model = over_xs("value :v, input.xs.x", {});
  const Pane pane = Pane::of_stage(column_of(model, kLowered));
  const std::string& shown = model.document(pane).text();
  for (const Action& action : Actions{PointAt{pane, shown.find("loop")},
                                      ExtendTo{pane, shown.find("yield") + 1}, TextCommand::Copy})
    model.apply(action);
  CHECK(times(taken<CopyText>(model).text, " as el=%xs_el_") == 1);
}

}  // namespace

}  // namespace kumiko::ui
