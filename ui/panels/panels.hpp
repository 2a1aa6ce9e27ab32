#pragma once

#include "ui/panels/widgets/frame.hpp"

// These panels make up the screen, with those of results/ and inspector/. Each reads the model and
// queues actions; none changes it. Those that take a `Rect&` cut the room that they need off it,
// and may need none.

namespace kumiko::ui {

/// Arranges all the others, side by side or as tabs, on a screen that has been cleared to paper.
void draw_screen(Frame& frame, Rect screen);

void draw_top_bar(Frame& frame, Rect bar);
void draw_status_line(Frame& frame, Rect line);
void draw_banners(Frame& frame, Rect& body);

void draw_schema(Frame& frame, Rect rect);
void draw_input(Frame& frame, Rect rect);
void draw_problems(Frame& frame, Rect& pane);

// These float above the rest.
void draw_completion(Frame& frame, const Rect& screen);
void draw_tip(Frame& frame, const Rect& screen);
void draw_dialog(Frame& frame, const Rect& screen);

}  // namespace kumiko::ui
