// `golden verify` and the conformance suites hold the engine to each recorded result. Here, random
// subsets and orders of the passes must print exactly what the engine prints.

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "core/driver/lir_program.hpp"
#include "core/driver/stages.hpp"
#include "core/inspect/steps.hpp"
#include "core/passes/passes.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

namespace fs = std::filesystem;

const char* const kReference = KUMIKO_SOURCE_DIR "/../shared";

std::optional<SourceFile> read(const fs::path& path) {
  if (!fs::is_regular_file(path)) return std::nullopt;
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return SourceFile{path.string(), text.str()};
}

void check_case(const fs::path& folder, std::mt19937& random) {
  const auto compilation =
      driver::compile(read(folder / "schema.kumi").value_or(SourceFile{}), [&](const auto& path) {
        const auto beside = read(folder / path);
        return beside ? beside : read(fs::path(kReference) / "kumi/modules" / path);
      });
  REQUIRE(compilation->ok());
  const SourceFile input = read(folder / "input.json").value_or(SourceFile{});
  driver::LiveRun engine(compilation, std::make_shared<SourceFile>(input));
  const std::string recorded = outcome(engine);
  REQUIRE(recorded.starts_with('{'));

  for (std::uint32_t round = 0; round < setting("KUMIKO_ORDERS", 6); ++round) {
    std::vector<std::string> order(1 + (random() % 14));
    std::string names;
    for (std::string& name : order) {
      name = passes::kPasses[random() % passes::kPasses.size()].name;
      names += name + ",";
    }
    INFO("--passes ", names);
    driver::LirProgram program = driver::lir_program(*compilation, inspect::lowering_stage());
    driver::run_passes(program, order);
    CHECK(outcome(driver::interpret(program, input).results) == recorded);
  }
}

std::size_t check_cases(const fs::path& root) {
  std::set<fs::path> folders;
  for (const auto& entry : fs::recursive_directory_iterator(root))
    if (entry.path().filename() == "expected.json") folders.insert(entry.path().parent_path());
  std::mt19937 random(setting("KUMIKO_SEED", 1));
  for (const fs::path& folder : folders) {
    INFO(folder.string());
    check_case(folder, random);
  }
  return folders.size();
}

}  // namespace

TEST_CASE("any subset and order of the passes keeps the results of the golden cases") {
  CHECK(check_cases(KUMIKO_SOURCE_DIR "/golden") > 0);
}

TEST_CASE("any subset and order of the passes keeps the results of the reference cases") {
  if (!fs::exists(kReference)) {
    MESSAGE("skipped: ../shared is absent");
    return;
  }
  CHECK(check_cases(fs::path(kReference) / "kumi") > 0);
  CHECK(check_cases(fs::path(kReference) / "cases/values") > 0);
}

}  // namespace kumiko::testing
