// What libFuzzer calls. KUMIKO_FUZZ_TARGET names the target; without it, the names are listed.
// The target's seeds are written to the folder KUMIKO_FUZZ_SEEDS, if that is given.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"
#include "ui/files/files.hpp"

namespace kumiko::fuzz {
namespace {

const Target& choose_target() {
  const char* name = std::getenv("KUMIKO_FUZZ_TARGET");
  const auto found = std::ranges::find(targets(), name != nullptr ? name : "", &Target::name);
  if (found != targets().end()) return *found;
  for (const Target& target : targets()) std::puts(std::string(target.name).c_str());
  std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);
}

const Target& chosen_target() {
  static const Target& chosen = choose_target();
  return chosen;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const Target& target = chosen_target();
  if (const char* folder = std::getenv("KUMIKO_FUZZ_SEEDS")) {
    std::size_t count = 0;
    for (const std::string& seed : target.seeds())
      write_file(std::string(folder) + "/seed-" + std::to_string(++count), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target().run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace kumiko::fuzz
