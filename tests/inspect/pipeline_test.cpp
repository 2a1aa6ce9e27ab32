#include "core/driver/stages.hpp"
#include "core/passes/passes.hpp"
#include "tests/inspect/specimens.hpp"

namespace kumiko::testing {
namespace {

const std::string& text(const inspect::LirStage& stage) { return stage.code->listing().text(); }

}  // namespace

TEST_CASE("the standard steps make the stages that `dump` prints") {
  const auto passes = pipeline(kRows);
  for (std::size_t stage = 1; stage < passes->size(); ++stage)
    CHECK(text((*passes)[stage]) == dump(kRows, passes->step(stage).name));
  CHECK(text((*passes)[passes->size() - 1]) == dump(kRows, "final"));
  CHECK_FALSE(passes->has_broken_pass());
}

TEST_CASE("a pass that is off, or finds nothing to do, is idle") {
  std::vector<inspect::Step> order = steps({"inline", "licm", "hoist-scalars"});
  order[1].is_on = false;
  const auto passes = pipeline(kRows, order);
  CHECK_FALSE(passes->is_idle(1));
  CHECK(passes->is_idle(2));
  CHECK(passes->is_idle(3));
  CHECK(text((*passes)[3]) == text((*passes)[1]));
}

TEST_CASE("a pass can be stopped after any rewrite, and leaves valid LIR") {
  for (const char* schema : {kRows, kSpread}) {
    const auto passes = pipeline(schema);
    for (std::size_t stage = 1; stage < passes->size(); ++stage) {
      INFO(passes->step(stage).name);
      const std::size_t all = (*passes)[stage].rewrites;
      CHECK(text(passes->partly(stage, 0)) == text((*passes)[stage - 1]));
      CHECK(text(passes->partly(stage, all)) == text((*passes)[stage]));
      for (std::size_t made = 1; made <= all; ++made) {
        const inspect::LirStage partial = passes->partly(stage, made);
        CHECK(partial.is_valid());
        CHECK(partial.rewrites == made);
      }
    }
  }
}

TEST_CASE("the verifier stops each broken pass, at the use and the definition") {
  struct Case {
    const char* schema;
    std::vector<std::string> passes;
    const char* message;
  };
  for (const Case& each : {Case{kSpread, {"inline", "broken-cse", "dce"}, "after the loop"},
                           Case{kSpread, {"inline", "broken-fuse", "dce"}, "before it is defined"},
                           Case{kRows, {"cse", "broken-inline", "dce"}, "belongs to `scaled`"}}) {
    INFO(each.passes[1]);
    const auto passes = pipeline(each.schema, steps(each.passes));
    CHECK(passes->has_broken_pass());
    REQUIRE(passes->first_invalid() == 2);
    const inspect::LirStage& stage = (*passes)[2];
    const lir::Violation& violation = stage.violations.front();
    CHECK(occurrences(violation.diagnostic.message, each.message) == 1);
    CHECK(stage.code->index().find(violation.use) != nullptr);
    CHECK(stage.code->index().find(violation.definition) != nullptr);
    CHECK((*passes)[3].code == nullptr);
  }
}

TEST_CASE("no stage is made by a broken pass") {
  for (const driver::Stage& stage : driver::stages())
    CHECK((stage.pass.empty() || !passes::find_pass(stage.pass)->is_broken));
}

TEST_CASE("the passes carry on from a hand edit") {
  const std::string lowered = text((*pipeline(kRows))[0]);
  const auto order = steps({"edit", "inline"});

  SUBCASE("one that changes nothing keeps every instruction's source") {
    const auto passes = pipeline(kRows, order, lowered);
    const auto& before = (*passes)[0].code->listing().lines();
    const auto& after = (*passes)[1].code->listing().lines();
    REQUIRE(before.size() == after.size());
    for (std::size_t line = 0; line < before.size(); ++line)
      CHECK(before[line].source == after[line].source);
    CHECK(passes->changes(1).counts().empty());
    CHECK_FALSE(differential(passes, kRowsInput)->first_disagreement());
  }
  SUBCASE("one that changes the results is caught by the comparison") {
    const auto passes = pipeline(kRows, order, replaced(lowered, "const 1 ", "const 2 "));
    CHECK(occurrences(text((*passes)[2]), "const 2 ") > 1);
    const auto run = differential(passes, kRowsInput);
    CHECK(run->first_disagreement() == 1);
    CHECK(occurrences(run->run(1)->difference, "totals") == 1);
  }
  SUBCASE("one that does not verify is marked where it was typed") {
    const auto passes = pipeline(kRows, order, replaced(lowered, "core.add(%", "core.add(%gone"));
    REQUIRE(passes->first_invalid() == 1);
    const Span& span = (*passes)[1].violations.front().diagnostic.span;
    CHECK(span.file == passes->edit_file());
    CHECK(occurrences(passes->sources().text(span), "%gone") == 1);
  }
  SUBCASE("one that cannot be read stops the pipeline") {
    const auto passes = pipeline(kRows, order, "(LIR (");
    CHECK(passes->first_invalid() == 1);
    CHECK((*passes)[2].code == nullptr);
  }
}

}  // namespace kumiko::testing
