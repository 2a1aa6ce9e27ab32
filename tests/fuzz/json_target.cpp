// JSON input. The reader that fills columns must agree with the one that builds values, down to the
// message, and both with nlohmann_json on what is JSON at all.

#include <nlohmann/json.hpp>

#include "core/base/diagnostic_text.hpp"
#include "core/base/encoding.hpp"
#include "core/driver/evaluation.hpp"
#include "core/driver/lir_program.hpp"
#include "tests/core/schema_generator.hpp"
#include "tests/core/schema_grammar.hpp"
#include "tests/fuzz/targets.hpp"
#include "ui/model/language/input_block.hpp"
#include "ui/model/language/pretty_json.hpp"

namespace kumiko::fuzz {
namespace {

constexpr std::uint32_t kRandomDocuments = 40;

struct Reading {
  Reading(std::string_view inputs, std::string_view declarations)
      : compilation(testing::compile(testing::schema(inputs, declarations))),
        program(driver::lir_program(*compilation, *driver::find_stage("final"))) {}

  /// Gives the results of both readers, once they are known to be the same.
  driver::Results of(const SourceFile& input) const {
    driver::Evaluation evaluation(compilation, input);
    evaluation.advance(Budget::unlimited());
    const driver::Results& results = evaluation.results();
    const auto text = [](const driver::Results& of) {
      return of.json() + diagnostics_text(of.diagnostics, of.sources, false);
    };
    const std::string expected = text(driver::interpret(program, input).results);
    expect(text(results) == expected, "both readers agree", text(results) + "\n" + expected);
    return results;
  }

  std::shared_ptr<const driver::Compilation> compilation;
  driver::LirProgram program;
};

/// Only Kumiko takes half a surrogate pair where it is not used, or a float beyond all range.
bool is_json_by_library(const std::string& text, bool if_in_doubt) {
  try {
    // The library takes a zero byte for the end, and skips a byte order mark.
    if (text.find('\0') != std::string::npos || decode_text(text) != text) return if_in_doubt;
    return !nlohmann::json::parse(text).is_discarded();
  } catch (const nlohmann::json::out_of_range&) {
    return if_in_doubt;
  } catch (const nlohmann::json::parse_error& error) {
    return if_in_doubt && std::string_view(error.what()).find("surrogate") != std::string::npos;
  }
}

}  // namespace

bool run_json(std::string_view bytes) {
  static const Reading by_columns(
      testing::grammar::kInputs,
      "value :top, [input.n, input.f, input.d, input.s, input.b, input.m, input.z]\n"
      "value :ys, input.box.ys.v\n value :grid, input.grid.row.v\n"
      "value :ps, [input.ps.p.n, input.ps.p.f, input.ps.p.d, input.ps.p.s, input.ps.p.b]\n"
      "value :qs, [input.ps.p.qs.q.n, input.ps.p.qs.q.f, input.ps.p.qs.q.s]\n"
      "value :zs, input.ps.p.qs.q.zs.z\n value :ts, input.ps.p.ts.t\n value :ws, input.ps.p.ws.w");
  static const Reading whole(testing::grammar::kInputs, "value :v, [input.a, input.bag, input.ps]");
  static const Reading records(
      "array :xs do hash :x do integer :n; float :f; decimal :d; string :s; boolean :b end end",
      "value :v, [input.xs.x.n, input.xs.x.f, input.xs.x.d, input.xs.x.s, input.xs.x.b]");
  static const Reading skipping("", "value :v, 1");

  const auto input =
      std::make_shared<SourceFile>(SourceFile{"input.json", decode_text(std::string(bytes))});
  by_columns.of(*input);
  records.of(*input);
  const driver::Results passed_on = whole.of(*input);
  if (passed_on.ok()) ui::pretty_json(passed_on.json(), 40);
  const driver::Results skipped = skipping.of(*input);
  if (skipped.ok()) {
    expect(is_json_by_library(input->text, true), "only JSON is accepted");
  } else if (skipped.diagnostics[0].code == "invalid-json") {
    expect(!is_json_by_library(input->text, false), "JSON is not called invalid");
  }

  ui::Inference inference(input);
  Budget budget = Budget::unlimited();
  inference.advance(budget);
  if (!inference.error()) {
    const auto updated = [&](std::string_view block) {
      return ui::update_input_block(block, "", inference.root()).value_or(ui::UpdatedBlock()).text;
    };
    const std::string block = updated("input do\nend");
    const std::string inferred = "schema do\n" + block + "\nend";
    expect(updated(block) == block, "inferring again changes nothing", inferred);
    expect(testing::errors(inferred).empty(), "an inferred input block compiles", inferred);
  }
  return skipped.ok();
}

Seeds json_seeds() {
  Seeds seeds = contents_of(project_files("golden", "input.json"));
  for (std::uint32_t seed = 1; seed <= kRandomDocuments; ++seed) {
    const std::string json = testing::SchemaGenerator(seed).make_input(seed % 4 == 0 ? 6 : 0);
    seeds.push_back(seed % 3 == 0 ? ui::pretty_json(json, 40) : json);
  }
  // Enough like elements for the reader to make a record template of them.
  const std::string record = R"({"n": 12, "f": -2.5, "d": 0.1, "s": "a", "b": true, "unused": 7})";
  seeds.push_back(R"({"xs": [)" + testing::repeat(record + ", ", 20) + record + "]}");
  return seeds;
}

}  // namespace kumiko::fuzz
