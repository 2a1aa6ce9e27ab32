#include "core/engine/loops/float_sums.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace kumiko::engine {
namespace {

constexpr std::size_t kMostAtOnce = 6;

/// Works on the first `kWays` sums until the shortest is done.
template <std::size_t kWays>
void add_until_one_ends(std::array<FloatSum, kMostAtOnce>& open) {
  std::size_t count = open[0].count;
  std::array<double, kWays> totals{};
  for (std::size_t way = 0; way < kWays; ++way) {
    count = std::min(count, open[way].count);
    totals[way] = std::bit_cast<double>(*open[way].sum);
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t way = 0; way < kWays; ++way)
      totals[way] += std::bit_cast<double>(open[way].values[i]);
  }
  for (std::size_t way = 0; way < kWays; ++way) {
    *open[way].sum = std::bit_cast<Cell>(totals[way]);
    open[way].values += count;
    open[way].count -= count;
  }
}

}  // namespace

void add_side_by_side(std::span<const FloatSum> sums) {
  std::array<FloatSum, kMostAtOnce> open;
  std::size_t ways = 0;
  for (auto next = sums.begin(); next != sums.end() || ways > 0;) {
    while (ways < kMostAtOnce && next != sums.end()) open[ways++] = *next++;
    switch (ways) {
      case 1: add_until_one_ends<1>(open); break;
      case 2: add_until_one_ends<2>(open); break;
      case 3: add_until_one_ends<3>(open); break;
      case 4: add_until_one_ends<4>(open); break;
      case 5: add_until_one_ends<5>(open); break;
      default: add_until_one_ends<kMostAtOnce>(open);
    }
    for (std::size_t way = ways; way-- > 0;)
      if (open[way].count == 0) open[way] = open[--ways];
  }
}

}  // namespace kumiko::engine
