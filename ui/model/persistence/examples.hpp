#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/budget.hpp"
#include "ui/model/persistence/example_inputs.hpp"
#include "ui/model/workspace/workspace.hpp"

// An example is a built-in workspace that the Examples menu offers.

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

/// Opens an example in steps, since its input may have to be generated.
class ExampleOpener {
 public:
  explicit ExampleOpener(std::size_t index) : example_(&examples()[index]) {}

  /// True once the workspace can be taken.
  bool advance(Budget& budget);
  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] Workspace take();

 private:
  const Example* example_;
  InputGenerator generator_;
  double progress_ = 0;
  std::string input_;
};

}  // namespace kumiko::ui
