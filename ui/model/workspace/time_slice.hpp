#pragma once

#include <chrono>
#include <cstdint>

// Long work is cut into steps, so that the screen can be drawn between them.

namespace kumiko::ui {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The clock is read between steps. One takes about 0.1 ms, but in a browser up to a hundred times
/// that while its code is still being compiled.
constexpr std::int64_t kWorkPerStep = 50'000;

}  // namespace kumiko::ui
