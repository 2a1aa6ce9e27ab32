// MLIR text. What is accepted is also lowered, fused and run, and the stages must agree.

#include <algorithm>
#include <optional>

#include "core/base/diagnostic_text.hpp"
#include "core/base/encoding.hpp"
#include "core/mlir/workbench.hpp"
#include "tests/fuzz/targets.hpp"

namespace kumiko::fuzz {
namespace {

/// A few bytes can ask for minutes of honest work, so longer runs are dropped.
constexpr std::int64_t kLongestMlirRun = 200'000;
constexpr std::size_t kLongestArguments = 20'000;

void expect_shown(const Diagnostics& diagnostics, const SourceSet& sources) {
  for (const Diagnostic& error : diagnostics)
    expect(error.span.file && error.span.begin <= error.span.end &&
               error.span.end <= sources[error.span.file].text.size(),
           "an error lies within its file", error.message);
  diagnostics_text(diagnostics, sources, false);
}

/// Nothing if the run fails or is long.
std::optional<std::string> results_of(const mlir::Workbench& workbench, mlir::Step step,
                                      const std::string& arguments) {
  mlir::Run run(workbench, step, {"arguments.json", arguments});
  if (arguments.size() > kLongestArguments || !run.advance(Budget(kLongestMlirRun)))
    return std::nullopt;
  expect_shown(run.results().diagnostics, run.results().sources);
  return run.results().ok() ? std::optional(run.json()) : std::nullopt;
}

/// Each function by itself, with the aliases, since the fuzzer does best on short texts.
void add_functions(const std::string& text, Seeds& seeds) {
  const std::string aliases = text.substr(0, text.find("func"));
  for (std::size_t at = aliases.size(); at < text.size();) {
    const std::size_t end = std::min(text.find("\n}\n", at), text.size()) + 3;
    const std::string seed = aliases + text.substr(at, end - at);
    const mlir::Workbench alone({"seed.mlir", seed});
    if (alone.ok())
      seeds.push_back(at == aliases.size() ? seed + '\0' + alone.example_arguments() : seed);
    at = end;
  }
}

}  // namespace

bool run_mlir(std::string_view bytes) {
  const std::size_t zero = bytes.find('\0');
  const mlir::Workbench workbench({"fuzz.mlir", decode_text(std::string(bytes.substr(0, zero)))});
  expect_shown(workbench.diagnostics(), workbench.sources());
  if (!workbench.ok()) return false;
  const std::string arguments = zero == std::string_view::npos
                                    ? workbench.example_arguments()
                                    : std::string(bytes.substr(zero + 1));
  const std::optional<std::string> before = results_of(workbench, mlir::Step::Input, arguments);
  for (const mlir::Step step : workbench.steps()) {
    const mlir::Stage& stage = workbench.stage(step);
    expect_shown(stage.errors, workbench.sources());
    const std::string& printed = stage.listing.text();
    if (printed.empty()) continue;
    const mlir::Workbench again({"printed.mlir", printed});
    expect(again.ok(), "printed MLIR can be read",
           diagnostics_text(again.diagnostics(), again.sources(), false) + printed);
    const std::optional<std::string> after = results_of(again, mlir::Step::Input, arguments);
    if (before && after)
      expect(*before == *after, "what a stage prints computes the same",
             *before + *after + printed);
  }
  return true;
}

Seeds mlir_seeds() {
  Seeds seeds = contents_of(project_files("tests/mlir", ".mlir"));
  for (const std::string& text : Seeds(seeds))
    add_functions(mlir::Workbench({"seed.mlir", text}).stage(mlir::Step::Input).listing.text(),
                  seeds);
  seeds.emplace_back(
      R"("func.func"() <{function_type = (memref<2xi8>, index) -> (), sym_name = "f"}> ({
^bb0(%m: memref<2xi8>, %i: index):
  %v = "memref.subview"(%m, %i) <{operandSegmentSizes = array<i32: 1, 0, 0, 1>, static_offsets = array<i64: 0>,
    static_sizes = array<i64: 1>, static_strides = array<i64: -9223372036854775808>}> : (memref<2xi8>, index) -> memref<i8>
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%k: index):
    "linalg.copy"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%x: i8, %y: i8):
      "linalg.yield"(%x) : (i8) -> ()
    }) : (memref<2xi8>, memref<2xi8>) -> ()
    "scf.reduce"() : () -> ()
  }) : (index, index, index) -> ()
  "func.return"() : () -> ()
}) : () -> ())");
  seeds.emplace_back(R"(llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @text("%s %lld %.17g\0A\00")
func.func @main(%n: i64, %x: f64) {
  %p = llvm.mlir.addressof @text : !llvm.ptr
  llvm.call @printf(%p, %p, %n, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, i64, f64) -> i32
  return
})");
  return seeds;
}

}  // namespace kumiko::fuzz
