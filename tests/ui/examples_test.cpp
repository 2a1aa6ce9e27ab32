// example_results.json was worked out from each example's meaning, apart from the compiler. For a
// simulation it holds the values after five steps, and for long outputs just the totals.

#include "ui/model/persistence/examples.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/ui/fixtures.hpp"
#include "ui/files/files.hpp"

namespace kumiko::ui {
namespace {

bool agree(const nlohmann::json& actual, const nlohmann::json& expected) {
  if (expected.is_number_float())
    return actual.is_number_float() &&
           actual.get<double>() == doctest::Approx(expected.get<double>()).epsilon(1e-10);
  if (!expected.is_array()) return actual == expected;
  return actual.is_array() &&
         std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(), agree);
}

std::size_t loops_in(const Playground& model, const char* stage) {
  const std::string text = model.session().dump(*driver::find_stage(stage)).value();
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find("end_loop", at + 1)) != std::string::npos;) ++count;
  return count;
}

TEST_CASE("every example compiles, prints every stage and gives its values") {
  const nlohmann::json all =
      nlohmann::json::parse(read_bytes(KUMIKO_SOURCE_DIR "/tests/ui/example_results.json"));
  CHECK(all.size() == examples().size());
  for (std::size_t index = 0; index < examples().size(); ++index) {
    const Example& example = examples()[index];
    CAPTURE(example.name);
    Playground model({}, open_example(index));
    finish_work(model);
    for (int step = 0; step < 5 && !example.settings.simulation.feeds.empty(); ++step)
      apply_and_finish(model, RunCommand::Step);
    REQUIRE(model.session().problems().empty());
    const nlohmann::json actual = nlohmann::json::parse(outputs(model));
    for (const auto& value : all.at(example.name).items())
      CHECK_MESSAGE(agree(actual.at(value.key()), value.value()), value.key());
    for (std::size_t stage = 0; stage < driver::stages().size(); ++stage)
      if (!model.pass_pipeline().is_mlir() ||
          (stage < model.pass_pipeline().columns().size() && !model.inspector().is_idle(stage)))
        CHECK(model.document(Pane::of_stage(stage)).buffer().line_count() > 1);
    if (example.name == "fusion")
      CHECK(loops_in(model, "lir_04_1_loop_fusion") + 2 == loops_in(model, "lir_02_2_scheduled"));
  }
}

}  // namespace
}  // namespace kumiko::ui
