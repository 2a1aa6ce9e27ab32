#pragma once

#include "ui/panels/frame.hpp"

// Every panel of the playground. Each reads the model and queues actions; none changes it. Those
// that take a `Rect&` cut the room that they need off it, and may need none.

namespace kumiko::ui {

/// Arranges all the others, side by side or as tabs, on a screen that has been cleared to paper.
void draw_screen(Frame& frame, Rect screen);

void draw_top_bar(Frame& frame, Rect bar);
void draw_status_line(Frame& frame, Rect line);
void draw_banners(Frame& frame, Rect& body);

void draw_schema(Frame& frame, Rect rect);
void draw_input(Frame& frame, Rect rect);
void draw_find_bar(Frame& frame, Pane pane, Rect& rect);
void draw_problems(Frame& frame, Rect& pane);

void draw_results(Frame& frame, Rect rect);
void draw_simulation_bar(Frame& frame, Rect& pane);
void draw_table(Frame& frame, Rect rect);
void draw_tree(Frame& frame, Rect rect);
void draw_grid(Frame& frame, Rect rect);
void draw_plot(Frame& frame, Rect rect);

/// With `one_at_a_time`, only the current stage counts as open.
void draw_pipeline_bar(Frame& frame, Rect bar, bool one_at_a_time);
void draw_stage_columns(Frame& frame, Rect strip);
void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable);

void draw_inspector(Frame& frame, Rect rect);
void draw_rows(Frame& frame, const Page& page, ScrollState& scroll, const Rect& rect);
void draw_graph(Frame& frame, const Page& page, ScrollState& scroll, const Rect& rect);
/// Lets a row of the inspector be pointed at and clicked.
void follow_row(Frame& frame, const Row& row, std::size_t index, const Rect& rect, float rounding);

/// The other two need it to be true.
bool has_lesson(const Frame& frame);
float lesson_height(const Frame& frame, float width);
void draw_lesson(Frame& frame, Rect rect);

// These float above the rest.
void draw_completion(Frame& frame, const Rect& screen);
void draw_tip(Frame& frame, const Rect& screen);
void draw_dialog(Frame& frame, const Rect& screen);

}  // namespace kumiko::ui
