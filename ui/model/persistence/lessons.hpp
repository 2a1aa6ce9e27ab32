#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/model/workspace/workspace.hpp"

// A lesson is a series of prepared workspaces, each with something to notice and an exercise.

namespace kumiko::ui {

/// In its texts, code stands between backticks.
struct LessonStep {
  std::string notice;
  std::string exercise;
  std::string schema;
  Settings settings;
  Subject subject;
};

struct Lesson {
  std::string name;  ///< Its folder in assets/lessons.
  std::string title;
  std::string summary;
  std::string schema;
  std::string input;
  std::vector<LessonStep> steps;
};

/// The lessons of assets/lessons/index.json, which the build compiles in.
std::span<const Lesson> lessons();
/// Null unless the view is at a step of a lesson that there is.
const Lesson* find_lesson(const std::optional<LessonPlace>& place);

}  // namespace kumiko::ui
