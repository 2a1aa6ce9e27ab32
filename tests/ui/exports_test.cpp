// Handouts, golden cases and MLIR hold all that they claim to, and say which step they are of.

#include <doctest/doctest.h>

#include "tests/ui/fixtures.hpp"
#include "ui/model/results/json_excerpt.hpp"

namespace kumiko::ui {
namespace {

/// The handout's text from its last heading, without the tags and the white space.
std::string handout_results(Playground& model) {
  model.apply(ExportCommand::Handout);
  const std::string html = taken<OfferFile>(model).text;
  std::string text;
  bool is_in_tag = false;
  for (const char c : html.substr(html.rfind("<h2>"))) {
    if (c == '<' || c == '>') {
      is_in_tag = c == '<';
    } else if (!is_in_tag && c != ' ' && c != '\n') {
      text += c;
    }
  }
  return text;
}

Playground thirds(int count) {
  std::string numbers = "1";
  for (int n = 2; n <= count; ++n) numbers += "," + std::to_string(n);
  return finished(
      "schema do input do array :xs do float :x end end "
      "value :thirds, input.xs.x / 3 value :last, 7 end",
      R"({"xs": [)" + numbers + "]}");
}

TEST_CASE("a handout has every digit of the results") {
  Playground model = thirds(2000);
  CHECK(handout_results(model) == "Results" + outputs(model));
}

TEST_CASE("a handout names an output that is too long, cuts it between values, and has the rest") {
  Playground model = thirds(20'000);
  const std::string text = handout_results(model);
  CHECK(text.starts_with("ResultsOnlythestartisshownof:thirds{"));
  CHECK(text.ends_with(R"(,…],"last":7})"));
  const std::size_t start = text.find('{');
  CHECK(outputs(model).starts_with(text.substr(start, text.find("…") - start)));

  CHECK(json_excerpt(R"({"a": [[12, 345], "x,y"]})", 14) == R"({"a": [[12,…]]})");
  CHECK(json_excerpt(R"({"a": [[12, 345], "x,y"]})", 22) == R"({"a": [[12, 345],…]})");
}

TEST_CASE("a handout says why it has no results") {
  Playground model = finished(kDoubling, "{}");
  CHECK(handout_results(model).starts_with("ResultsTherearenone:"));
}

TEST_CASE("at a later step of a simulation, each export says which step it holds") {
  Playground model = doubling();
  for (const Action& action :
       Actions{SetSimulation{{{{"n", "twice"}}}}, RunCommand::Step, RunCommand::Step})
    apply_and_finish(model, action);
  CHECK(handout_results(model) == R"(Resultsatstep2{"twice":168})");

  const auto remark = doctest::Contains("step 0 of the simulation, not step 2");
  for (const ExportCommand command : {ExportCommand::GoldenCase, ExportCommand::RunnableMlir}) {
    model.apply(ViewCommand::DismissBanner);
    model.apply(command);
    CHECK(taken<OfferFile>(model).name.starts_with("untitled_step_0."));
    CHECK(banner(model) == remark);
  }
  apply_and_finish(model, ExportCommand::OpenAsMlir);
  CHECK(model.pass_pipeline().is_mlir());
  CHECK(model.document(kSchemaPane).text() == remark);
}

}  // namespace
}  // namespace kumiko::ui
