#pragma once

#include <span>
#include <string_view>

namespace kumiko::ui {

struct Example {
  std::string_view name;  ///< Its folder in assets/examples.
  std::string_view title;
  std::string_view summary;
  std::string_view schema;
  std::string_view input;
};

/// The examples in assets/, which the build compiles in. The playground opens with the first.
std::span<const Example> examples();

}  // namespace kumiko::ui
