// The playground shows the code for LIR that was edited by hand, which lowering would never make.

#include "core/emit/emit.hpp"
#include "tests/inspect/specimens.hpp"

namespace kumiko::testing {
namespace {

/// `body` takes the place of both outputs, `twice` and `same`.
emit::Code mlir_of_edit(const std::string& body) {
  const std::string text = schema("integer :n", "value :twice, input.n * 2\nvalue :same, input.n");
  const auto passes =
      pipeline(text.c_str(), steps({"edit"}), "(LIR (Declaration same\n" + body + "\n))");
  REQUIRE((*passes)[1].is_valid());
  return emit::generate(*emit::find_target("mlir"), *passes->compilation(),
                        (*passes)[1].code->module);
}

}  // namespace

TEST_CASE("MLIR has the outputs that an edit has left") {
  const emit::Code code = mlir_of_edit(R"(%n = load_input "n" :: integer
      yield %n)");
  REQUIRE(code.ok());
  CHECK(occurrences(code.listing.text(), "memref.store %in.n, %out.same[]") == 1);
  CHECK(occurrences(code.listing.text(), "twice") == 0);
}

TEST_CASE("MLIR refuses an edit that loops over a number") {
  const emit::Code code = mlir_of_edit(R"(%n = load_input "n" :: any
      loop n id=L1 in %n as el=%x, idx=%i
        yield %x
      end_loop)");
  REQUIRE(code.diagnostics.size() == 1);
  CHECK(code.diagnostics.front().code == "mlir-unsupported");
}

}  // namespace kumiko::testing
