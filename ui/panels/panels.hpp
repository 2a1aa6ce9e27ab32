#pragma once

#include "ui/panels/frame.hpp"

// Every panel of the playground. Each reads the model and queues actions; none changes it.

namespace kumiko::ui {

/// Arranges all the others, side by side or as tabs.
void draw_screen(Frame& frame, Rect screen);

void draw_top_bar(Frame& frame, Rect bar);
void draw_status_line(Frame& frame, Rect line);
void draw_editor(Frame& frame, Pane pane, Rect rect);
void draw_results(Frame& frame, Rect rect);
/// Lists the problems, if there are any, in a strip that it cuts off the bottom of `pane`.
void draw_problems(Frame& frame, Rect& pane);
/// With `one_at_a_time`, only the current stage counts as open.
void draw_pipeline_bar(Frame& frame, Rect bar, bool one_at_a_time);
void draw_stage_columns(Frame& frame, Rect strip);
void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable);
/// Asks whether to close with unsaved edits, while the model wants to know.
void draw_close_question(Frame& frame, const Rect& screen);

}  // namespace kumiko::ui
