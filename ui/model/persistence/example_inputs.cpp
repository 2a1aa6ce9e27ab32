#include "ui/model/persistence/example_inputs.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/diagnostic.hpp"

namespace kumiko::ui {
namespace {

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

std::string soup(std::minstd_rand& random) {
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

double InputGenerator::add_to(std::string& json, std::string_view example, Budget& budget) {
  if (example == "payroll") return add_staff(json, budget);
  if (example != "life_large" && example != "heat") throw InternalError("an example has no input");
  json = example == "heat" ? hot_spots() : soup(random_);
  return 1;
}

double InputGenerator::add_staff(std::string& json, Budget& budget) {
  constexpr int kStaff = 100'000;
  constexpr std::int64_t kCostOfPerson = 500;
  constexpr std::array kTeams{"workshop", "sales", "design"};
  if (people_ == 0) json = "{\n  \"tax_free\": 1000,\n  \"staff\": [\n";
  for (; people_ < kStaff && !budget.exhausted(); budget.spend(kCostOfPerson)) {
    const auto team = random_() % kTeams.size();
    const auto hours = 120 + random_() % 70;
    const auto quarters = 48 + random_() % 160;
    json += fmt::format(R"(    {{ "team": "{}", "hours": {}, "rate": {}.{:02} }})", kTeams.at(team),
                        hours, quarters / 4, quarters % 4 * 25);
    json += ++people_ < kStaff ? ",\n" : "\n  ]\n}\n";
  }
  return static_cast<double>(people_) / kStaff;
}

}  // namespace kumiko::ui
