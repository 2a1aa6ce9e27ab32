#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/model/workspace.hpp"

namespace kumiko::ui {

struct Example {
  std::string name;    ///< Its folder in assets/examples.
  std::string schema;  ///< The folder of its schemas, which is usually its own.
  std::string group;
  std::string summary;
  Settings settings;
};

/// The examples of assets/examples/index.json, which the build compiles in. The playground opens
/// with the first.
std::span<const Example> examples();
Workspace open_example(std::size_t index);

/// The input of an example that has no input.json because it is long. It is the same every time.
std::string generated_input(std::string_view example);

}  // namespace kumiko::ui
