#include <doctest/doctest.h>

#include <stdexcept>

#include "tests/ui/fixtures.hpp"

namespace kumiko::ui {
namespace {

const std::string kImporting = "import :vat, from: Rates\n" + kDoubling;

std::string marked_text(const Playground& model, Pane pane) {
  REQUIRE(model.session().problems().size() == 1);
  const Place place = model.session().problems().front().cause.place.value();
  CHECK(place.pane == pane);
  return std::string(model.document(pane).buffer().slice(place.range));
}

TEST_CASE("every column shows what the compiler prints") {
  Playground model = doubling();
  const auto compilation = driver::compile({"schema.kumi", kDoubling});
  InspectorSettings plain;
  plain.columns.shows_diffs = false;
  plain.columns.shows_exact_text = true;
  model.apply(SetInspectorSettings{plain});
  for (std::size_t stage = 0; stage < driver::stages().size(); ++stage)
    CHECK(model.document(Pane::of_stage(stage)).text() + "\n" ==
          compilation->listing(stage).text());
}

TEST_CASE("a broken schema is marked, and the last good stages and results stay, out of date") {
  Playground model = doubling();
  apply_and_finish(model, SetText{kSchemaPane, replaced(kDoubling, "input.n", "twise")});
  CHECK(marked_text(model, kSchemaPane) == "twise");
  CHECK(model.session().problems().front().cause.location == "schema.kumi:5:17");
  CHECK(model.document(kResultsPane).text() == "{\n  \"twice\": 42\n}");
  CHECK(model.document(Pane::of_stage(0)).text().find("twice") != std::string::npos);
  CHECK(model.is_stale(kResultsPane));
  CHECK(model.is_stale(Pane::of_stage(0)));
  CHECK_FALSE(model.session().outputs_json());
  CHECK_FALSE(model.session().dump(0));

  apply_and_finish(model, TextCommand::Undo);
  CHECK(model.session().problems().empty());
  CHECK_FALSE(model.is_stale(kResultsPane));
}

TEST_CASE("a data error is marked in the input, and leaves the stages alone") {
  Playground model = doubling();
  apply_and_finish(model, SetText{kInputPane, "\xEF\xBB\xBF{\r\n\t\"n\": \"x\"\r\n}"});
  CHECK(marked_text(model, kInputPane) == "\"x\"");
  CHECK(model.is_stale(kResultsPane));
  CHECK_FALSE(model.is_stale(Pane::of_stage(0)));
}

TEST_CASE("a run error is marked in the schema") {
  Playground model = doubling();
  apply_and_finish(model, SetText{kInputPane, R"({"n": 9223372036854775807})"});
  CHECK(marked_text(model, kSchemaPane).find('*') != std::string::npos);
}

TEST_CASE("a schema's problems outlive an edit of the input") {
  Playground model = doubling();
  apply_and_finish(model, SetText{kSchemaPane, "schema"});
  apply_and_finish(model, SetText{kInputPane, "{}"});
  CHECK(model.session().problem_count() > 0);
}

TEST_CASE("an error in a schema that has no tab is listed, but marks no editor") {
  Playground model = doubling([](const std::string& path) { return SourceFile{path, "schema ?"}; });
  apply_and_finish(model, SetText{kSchemaPane, kImporting});
  const Statement& cause = model.session().problems().at(0).cause;
  CHECK(cause.location.starts_with("rates.kumi:1:"));
  CHECK_FALSE(cause.place);
}

TEST_CASE("an exception becomes a problem, keeps the text, and the next edit recovers") {
  Playground model = doubling(
      [](const std::string&) -> std::optional<SourceFile> { throw std::runtime_error("boom"); });
  apply_and_finish(model, SetText{kSchemaPane, kImporting});
  CHECK(model.session().problems().at(0).cause.message == "Kumiko itself failed: boom");
  CHECK(model.document(kSchemaPane).text() == kImporting);
  apply_and_finish(model, TextCommand::Undo);
  CHECK(model.session().outputs_json() == R"({"twice":42})");
}

TEST_CASE("long work goes in steps, and gives way to the next edit") {
  std::string numbers = "0";
  for (int number = 1; number < 20'000; ++number) numbers += "," + std::to_string(number);
  Playground model({}, Workspace{"schema do input do array :xs do float :x end end\n"
                                 "value :n, fn(:sum, fn(:sum, cross(input.xs.x) * input.xs.x)) end",
                                 R"({"xs": [)" + numbers + "]}"});
  for (int step = 0; step < 40; ++step) model.work(Milliseconds(0));
  CHECK(model.session().summary() == "Evaluating…");
  model.apply(RunCommand::Stop);
  CHECK(model.session().summary() == "Stopped");
  CHECK_FALSE(model.is_busy());
  model.apply(RunCommand::Resume);
  CHECK(model.is_busy());
  apply_and_finish(model, SetText{kInputPane, R"({"xs": [1, 2]})"});
  CHECK(model.session().outputs_json() == R"({"n":9.0})");
}

}  // namespace
}  // namespace kumiko::ui
