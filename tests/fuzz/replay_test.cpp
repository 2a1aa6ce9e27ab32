// Runs the fuzz targets without libFuzzer: on their seeds, on damaged copies of those, and on each
// input in findings/ that once broke something.

#include <doctest/doctest.h>

#include <random>

#include "tests/fuzz/targets.hpp"
#include "ui/files/files.hpp"

namespace kumiko::fuzz {
namespace {

/// Larger seeds would take the time of many small ones, and add little.
constexpr std::size_t kLargestSeed = 6000;

}  // namespace

TEST_CASE("each parser takes its seeds, and survives them damaged") {
  for (const Target& target : targets()) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same on every run.
    std::size_t accepted = 0;
    std::size_t refused = 0;
    for (const std::string& seed : target.seeds()) {
      if (seed.empty() || seed.size() > kLargestSeed) continue;
      std::string changed = seed;
      const std::size_t place = random() % seed.size();
      changed[place] = seed[random() % seed.size()];
      for (const std::string& bytes : {seed, changed, seed.substr(0, place)}) {
        INFO(std::string(target.name), ": ", bytes);
        CHECK_NOTHROW(++(target.run(bytes) ? accepted : refused));
      }
    }
    CHECK_MESSAGE((accepted > 1 && refused > 1), std::string(target.name));
  }
}

TEST_CASE("what fuzzing has found stays fixed") {
  for (const Target& target : targets()) {
    for (const std::string& path :
         project_files("tests/fuzz/findings/" + std::string(target.name), "")) {
      INFO(path);
      CHECK_NOTHROW(target.run(read_bytes(path)));
    }
  }
}

}  // namespace kumiko::fuzz
