// Links, diffs and histories all follow instructions by their identity.

#include "core/inspect/alignment.hpp"
#include "core/inspect/dependencies.hpp"
#include "core/inspect/history.hpp"
#include "core/inspect/provenance.hpp"
#include "tests/inspect/specimens.hpp"

namespace kumiko::testing {
namespace {

using inspect::AlignedRow;
using inspect::kNoLine;

/// Each line is a letter, which is its subject, and any more text. Spaces before it are its depth.
Listing listing(const std::vector<std::string>& lines) {
  Listing made;
  for (const std::string& line : lines) {
    const std::size_t depth = line.find_first_not_of(' ');
    made.add_line(depth, line.substr(depth), {}, static_cast<std::uint32_t>(line[depth]));
  }
  return made;
}

std::size_t lines_lit(const inspect::Pipeline& passes, const inspect::Provenance& provenance,
                      std::size_t stage) {
  std::size_t count = 0;
  for (const ListingLine& line : passes[stage].code->listing().lines())
    if (provenance.of(line.source, lir::OpId(line.subject), stage) == inspect::Closeness::Same)
      ++count;
  return count;
}

}  // namespace

TEST_CASE("lines share a row by their identity, and one that has moved has two rows") {
  CHECK(inspect::align(listing({"a", "b", "d old", "e", "g"}),
                       listing({"g", "a", "d new", "e", "n"})) ==
        std::vector<AlignedRow>{
            {kNoLine, 0}, {0, 1}, {1, kNoLine}, {2, 2}, {3, 3}, {4, kNoLine}, {kNoLine, 4}});
}

TEST_CASE("equal text is not the same instruction") {
  Listing before;
  before.add_line(0, "same", {}, 1);
  Listing after;
  after.add_line(0, "same", {}, 2);
  CHECK(inspect::align(before, after) == std::vector<AlignedRow>{{0, kNoLine}, {kNoLine, 0}});
}

TEST_CASE("an expression stays linked through inlining and merging") {
  const auto passes = pipeline(kRows, steps({"inline", "licm", "cse"}));
  const auto provenance =
      inspect::Provenance::of_source(*passes, {span_of(*passes, "input.rate + 1")});
  CHECK(lines_lit(*passes, provenance, 0) == 1);
  // `scaled` itself, and its copies in `totals`, `peaks`, `big` and `size`.
  for (std::size_t stage = 1; stage <= 3; ++stage)
    CHECK(lines_lit(*passes, provenance, stage) == 5);

  // In `peaks`, the second `input.rate + 1` merges into the copy of the first.
  Span second = span_of(*passes, "input.rate + 1))");
  second.end -= 2;
  CHECK(lines_lit(*passes, inspect::Provenance::of_source(*passes, {second}), 3) == 1);
}

TEST_CASE("a history tells what each pass did to an instruction") {
  const auto passes = pipeline(kRows);
  const auto copies = inspect::instances(*passes, span_of(*passes, "input.rate + 1"));
  const auto copy = std::ranges::find(copies, "peaks", &inspect::Instance::declaration);
  REQUIRE(copy != copies.end());
  const std::string told = inspect::sentence(inspect::history(*passes, copy->stage, copy->op));
  INFO(told);
  CHECK(told.starts_with("from line 11, inlined into peaks, "));
  CHECK(told.ends_with("hoisted out of cells, hoisted out of rows"));

  Span second = span_of(*passes, "input.rate + 1))");
  second.end -= 2;
  const lir::OpId repeat = inspect::instances(*passes, second).at(0).op;
  CHECK(inspect::sentence(inspect::history(*passes, 0, repeat))
            .starts_with("from line 13, merged with %t"));
}

TEST_CASE("a register has one definition, and its uses") {
  const auto passes = pipeline(kSpread);
  const lir::Module& module = (*passes)[0].code->module;
  const auto found = inspect::find_register(module, lir::DeclarationId(0), "acc_1");
  REQUIRE(found.definition != nullptr);
  CHECK(inspect::op_name(module, *found.definition) == "%acc_1");
  CHECK(found.uses.size() == 2);
  CHECK(inspect::find_register(module, lir::DeclarationId(0), "none").definition == nullptr);
}

TEST_CASE("the graph puts each declaration after what it reads, with its axes") {
  const auto compilation = compile(kRows);
  const auto nodes = inspect::dependencies(compilation->schema());
  for (const inspect::GraphNode& node : nodes)
    for (const std::size_t used : node.uses) CHECK(nodes[used].layer < node.layer);
  const auto scaled = std::ranges::find(nodes, "scaled", &inspect::GraphNode::name);
  REQUIRE(scaled != nodes.end());
  CHECK(scaled->axes == "[rows, cells]");
  CHECK(scaled->uses.size() == 2);

  const auto around = inspect::dependencies(compilation->schema(), "peaks");
  CHECK(std::ranges::count(around, "scaled", &inspect::GraphNode::name) == 1);
  CHECK(std::ranges::count(around, "totals", &inspect::GraphNode::name) == 0);
}

}  // namespace kumiko::testing
