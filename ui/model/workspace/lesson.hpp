#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/source.hpp"
#include "ui/model/workspace/settings.hpp"

namespace kumiko::ui {

// A lesson is a series of steps inside a workspace. Each step is a view of the workspace, with
// something to notice and something to try.

struct LessonStep {
  /// In these two, code stands between backticks.
  std::string notice;
  std::string exercise;

  std::vector<SourceFile> schemas;
  /// A step does not hold a long input, and then leaves the workspace's as it is.
  std::optional<std::string> input;
  std::string edit;
  Settings settings;
  Subject subject;
};

struct Lesson {
  static constexpr std::size_t kMostSteps = 50;
  static constexpr std::size_t kLongestInput = std::size_t{256} << 10U;

  std::string name;  ///< Its folder in assets/lessons if it is built in, and otherwise empty.
  std::string title;
  std::string summary;
  std::vector<LessonStep> steps;
};

}  // namespace kumiko::ui
