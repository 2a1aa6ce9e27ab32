#pragma once

#include <chrono>
#include <cstdint>

namespace kumiko::ui {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// A step of work takes about a millisecond.
constexpr std::int64_t kWorkPerStep = 500'000;

}  // namespace kumiko::ui
