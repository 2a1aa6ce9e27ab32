#include <fmt/format.h>

#include <array>
#include <iterator>
#include <random>

#include "core/base/diagnostic.hpp"
#include "ui/model/examples.hpp"

namespace kumiko::ui {
namespace {

/// The standard fixes this generator's numbers, so every platform makes the same input.
using Random = std::minstd_rand;

template <class Cell>
std::string grid(int height, int width, const Cell& cell) {
  std::string text = "[\n";
  for (int row = 0; row < height; ++row) {
    text += "    [";
    for (int column = 0; column < width; ++column) text += std::to_string(cell(row, column)) + ",";
    text.back() = ']';
    text += row + 1 < height ? ",\n" : "\n";
  }
  return text + "  ]";
}

std::string payroll() {
  constexpr int kStaff = 100'000;
  constexpr std::array kTeams{"workshop", "sales", "design"};
  Random random;
  std::string text = "{\n  \"tax_free\": 1000,\n  \"staff\": [\n";
  for (int person = 0; person < kStaff; ++person) {
    const auto team = random() % kTeams.size();
    const auto hours = 120 + random() % 70;
    const auto quarters = 48 + random() % 160;
    fmt::format_to(std::back_inserter(text),
                   R"(    {{ "team": "{}", "hours": {}, "rate": {}.{:02} }}{})", kTeams.at(team),
                   hours, quarters / 4, quarters % 4 * 25, person + 1 < kStaff ? ",\n" : "\n");
  }
  return text + "  ]\n}\n";
}

std::string soup() {
  Random random;
  return "{\n  \"rows\": " + grid(288, 288, [&](int, int) { return random() % 3 == 0 ? 1 : 0; }) +
         "\n}\n";
}

std::string hot_spots() {
  const auto heat = [](int row, int column) {
    const auto is_near = [&](int y, int x, int radius) {
      return (row - y) * (row - y) + (column - x) * (column - x) <= radius * radius;
    };
    return is_near(16, 18, 9) ? 100 : is_near(32, 46, 7) ? 70 : is_near(10, 50, 3) ? 100 : 0;
  };
  return "{\n  \"rate\": 0.2,\n  \"rows\": " + grid(48, 64, heat) + "\n}\n";
}

}  // namespace

std::string generated_input(std::string_view example) {
  if (example == "payroll") return payroll();
  if (example == "life_large") return soup();
  if (example == "heat") return hot_spots();
  throw InternalError("an example has no input");
}

}  // namespace kumiko::ui
