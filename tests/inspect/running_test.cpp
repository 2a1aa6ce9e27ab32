#include "core/inspect/debugger.hpp"
#include "core/inspect/history.hpp"
#include "core/inspect/preview.hpp"
#include "core/inspect/sample.hpp"
#include "tests/inspect/specimens.hpp"

namespace kumiko::testing {

TEST_CASE("every stage agrees, inlining raises the work, and LICM lowers it") {
  const auto passes = pipeline(kRows, steps({"inline", "licm"}));
  const auto run = differential(passes, kRowsInput);
  CHECK_FALSE(run->first_disagreement());
  CHECK_FALSE(run->sample_length());
  CHECK(run->run(1)->work() > run->run(0)->work());
  CHECK(run->run(2)->work() < run->run(1)->work());

  const auto sum = inspect::instances(*passes, span_of(*passes, "input.rate + 1")).at(0).op;
  CHECK(run->run(0)->counts[sum] == 5);
}

TEST_CASE("a large input is sampled") {
  const auto run =
      differential(pipeline(kSpread), R"({"k": 1, "xs": [1)" + repeat(", 2", 200'000) + "]}");
  CHECK_FALSE(run->was_skipped());
  CHECK(run->sample_length().value_or(0) > 0);
  CHECK_FALSE(run->first_disagreement());
}

TEST_CASE("a sample cuts arrays, and not strings that look like them") {
  const auto compilation = compile(schema("any :a; string :s; array :ds do decimal :d end",
                                          "value :r, [input.a, input.s, input.ds]"));
  inspect::Sampler sampler(compilation->schema().inputs,
                           R"({"a":[[1,2,3],[4],[5]],"s":"[1,\"2,3]","unread":7,"ds":[0.1,"2",3]})",
                           2);
  Budget budget = Budget::unlimited();
  REQUIRE(sampler.advance(budget));
  CHECK(sampler.sample() == R"({"a":[[1,2],[4]],"s":"[1,\"2,3]","ds":["0.1","2"]})");
  CHECK(sampler.has_cut());
}

TEST_CASE("a register can be watched, and the interpreter stepped both ways") {
  const auto passes = pipeline(kRows, {});
  const auto run = differential(passes, kRowsInput);
  const auto& code = (*passes)[0].code;
  const Span product = span_of(*passes, "input.rows.row.cells.cell * (input.rate + 1)");
  const lir::OpId op = inspect::instances(*passes, product).at(0).op;
  const lir::Reg reg = inspect::main_register(*code->index().find(op)->op);

  inspect::Watch watch(code, run->input(), op, reg, 10);
  while (!watch.advance(Budget(50))) continue;
  std::string values;
  for (const inspect::Reading& reading : watch.readings())
    values += inspect::preview(reading.value, 20) + " ";
  CHECK(values == "3 6 9 12 15 ");
  CHECK(watch.readings().back().position.size() == 2);

  inspect::Debugger debugger(code, run->input(),
                             lir::outputs_in(code->module, passes->compilation()->schema()));
  const auto arrive = [&] {
    while (!debugger.advance(Budget(50))) continue;
    return debugger.state().total_executed();
  };
  debugger.run_to(op);
  const std::uint64_t first = arrive();
  CHECK(debugger.next()->id == op);
  debugger.run_to(op);
  CHECK(arrive() > first);
  debugger.go_to(first);
  CHECK(arrive() == first);
  CHECK(debugger.next()->id == op);
  debugger.go_to(UINT64_MAX);
  CHECK(arrive() == run->run(0)->executed);
  CHECK(debugger.next() == nullptr);
}

}  // namespace kumiko::testing
