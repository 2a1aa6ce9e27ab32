#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "ui/model/workspace/lesson.hpp"

namespace kumiko::ui {

// The built-in lessons are those of assets/lessons/index.json, which the build compiles in.

std::span<const std::shared_ptr<const Lesson>> lessons();
/// Null if there is none of that name.
std::shared_ptr<const Lesson> find_lesson(std::string_view name);

/// Null after the last, and after a lesson that is not built in.
std::shared_ptr<const Lesson> lesson_after(const Lesson& lesson);

}  // namespace kumiko::ui
