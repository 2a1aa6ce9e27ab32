#include "ui/model/examples.hpp"

#include <array>
#include <example_files.hpp>

namespace kumiko::ui {

std::span<const Example> examples() {
  using namespace embedded;
  static const std::array all{
      Example{"bakery", "Bakery orders", "Arrays, a condition and a sum", bakery_schema,
              bakery_input},
      Example{"invoice", "Invoice", "Exact decimals, and records as results", invoice_schema,
              invoice_input},
      Example{"tax", "Progressive tax", "Two arrays paired with outer, and a cascade", tax_schema,
              tax_input},
      Example{"zscores", "Z-scores", "Reductions over ragged arrays", zscores_schema,
              zscores_input},
      Example{"race", "Race ranking", "An array paired with itself by cross", race_schema,
              race_input},
      Example{"life", "Game of Life", "Neighbours on a grid with roll", life_schema, life_input},
  };
  return all;
}

}  // namespace kumiko::ui
