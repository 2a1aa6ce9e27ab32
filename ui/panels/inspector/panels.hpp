#pragma once

#include "ui/panels/widgets/frame.hpp"

// These panels show the compiler's work: the stages, the inspector and the lesson.

namespace kumiko::ui {

/// With `one_at_a_time`, only the current stage counts as open.
void draw_pipeline_bar(Frame& frame, Rect bar, bool one_at_a_time);
void draw_stage_columns(Frame& frame, Rect strip);
void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable);

void draw_inspector(Frame& frame, Rect rect);
void draw_rows(Frame& frame, const Page& page, ScrollState& scroll, const Rect& rect);
void draw_graph(Frame& frame, const Page& page, ScrollState& scroll, const Rect& rect);
/// Lets a row of the inspector be pointed at and clicked.
void follow_row(Frame& frame, const Row& row, std::size_t index, const Rect& rect, float rounding);

/// Call the other two only if there is a lesson.
bool has_lesson(const Frame& frame);
float lesson_height(const Frame& frame, float width);
void draw_lesson(Frame& frame, Rect rect);

}  // namespace kumiko::ui
