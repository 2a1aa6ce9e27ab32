#pragma once

#include "ui/model/persistence/settings_format.hpp"
#include "ui/model/workspace/lesson.hpp"

namespace kumiko::ui {

// These functions read and write the steps of a lesson, for a workspace and for the built-in
// lessons alike. A step leaves out each text that is the same as in the step before it.

Json steps_json(const Lesson& lesson);
/// `texts` holds the texts that the first step may leave out. It throws a Json::exception for a
/// member of the wrong type.
std::vector<LessonStep> read_steps(const Json& steps, LessonStep texts);

}  // namespace kumiko::ui
