#pragma once

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <vector>

#include "core/inspect/differential_run.hpp"
#include "core/inspect/pipeline.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {

inline constexpr const char* kRows = R"(schema do
  input do
    array :rows do
      hash :row do
        integer :bonus
        array :cells do integer :cell end
      end
    end
    integer :rate
  end
  let :scaled, input.rows.row.cells.cell * (input.rate + 1)
  value :totals, fn(:sum, scaled) + input.rows.row.bonus
  value :peaks, fn(:max, scaled * (input.rate + 1))
  trait :big, totals > 20
  value :size do
    on big, "large"
    base "small"
  end
end
)";
inline constexpr const char* kRowsInput =
    R"({"rate": 2, "rows": [{"bonus": 1, "cells": [1, 2]}, {"bonus": 5, "cells": [3, 4, 5]}]})";

inline constexpr const char* kSpread = R"(schema do
  input do
    array :xs do float :x end
    float :k
  end
  let :total, fn(:sum, input.xs.x * (input.k + 1.0))
  let :mean, total / (input.k + 1.0)
  value :spread, fn(:sum, (input.xs.x - mean) * (input.xs.x - mean))
end
)";

/// Each stage is named after its pass.
inline std::vector<inspect::Step> steps(const std::vector<std::string>& passes) {
  std::vector<inspect::Step> made;
  made.reserve(passes.size());
  for (const std::string& pass : passes) made.push_back({pass, pass});
  return made;
}

inline std::shared_ptr<const inspect::Pipeline> pipeline(
    const char* text, const std::vector<inspect::Step>& steps = inspect::standard_steps(),
    std::string edit = "") {
  auto made = std::make_shared<inspect::Pipeline>(compile(text), steps,
                                                  SourceFile{"edit.lir", std::move(edit)});
  while (!made->advance()) continue;
  return made;
}

inline std::unique_ptr<inspect::DifferentialRun> differential(
    std::shared_ptr<const inspect::Pipeline> passes, std::string json) {
  auto made = std::make_unique<inspect::DifferentialRun>(
      std::move(passes), std::make_shared<SourceFile>("input.json", std::move(json)));
  while (!made->advance(Budget(500))) continue;
  return made;
}

/// Where `piece` first stands in the schema.
inline Span span_of(const inspect::Pipeline& passes, std::string_view piece) {
  const FileId file(0);
  const std::size_t at = passes.sources()[file].text.find(piece);
  REQUIRE(at != std::string::npos);
  return {file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + piece.size())};
}

inline std::string replaced(std::string text, std::string_view old, std::string_view by) {
  const std::size_t at = text.find(old);
  REQUIRE(at != std::string::npos);
  return text.replace(at, old.size(), by);
}

}  // namespace kumiko::testing
