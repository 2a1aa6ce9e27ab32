// The panes that are a header over one text: the two editors, the results and a stage.

#include <fmt/format.h>

#include <string>

#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/text_view.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kGap = 8;

void draw_title(Frame& frame, Rect& header, Pane pane, std::string_view title) {
  const bool focused = frame.model.focus() == pane && frame.view.has_keyboard;
  flow_label(header, frame.fonts.strong, focused ? frame.palette.accent : frame.palette.text, title,
             kGap);
}

void draw_detail(Frame& frame, Rect& header, std::string_view detail) {
  flow_label(header, frame.fonts.small, frame.palette.muted, detail, kGap);
}

/// Dimming alone could be taken for a colour scheme, so old text is also labelled.
void draw_stale_badge(Frame& frame, Rect& header, Pane pane) {
  constexpr std::string_view kText = "out of date";
  if (!frame.model.is_stale(pane) || frame.model.document(pane).buffer().size() == 0) return;
  header.cut_right(4);
  const Rect badge = header.cut_right(text_width(frame.fonts.small, kText) + 16).inset(0, 7);
  header.cut_right(kGap);
  fill(badge, with_opacity(frame.palette.warning, 0.13F), badge.height() / 2);
  label(badge, frame.fonts.small, frame.palette.warning, kText, Align::Centre);
}

void draw_output(Frame& frame, Pane pane, const Rect& rect, std::string_view when_empty) {
  if (frame.model.document(pane).buffer().size() > 0) {
    draw_text_view(frame, pane, rect);
  } else {
    placeholder(frame, rect, when_empty);
  }
}

/// A phone has no other way to undo.
void draw_history_buttons(Frame& frame, Rect& header, Pane pane) {
  const History& history = frame.model.document(pane).history();
  const auto button = [&](Icon icon, const char* tip, const Edit* edit, Command command) {
    if (icon_button(frame, header.cut_right(kButtonSize), icon, tip, edit != nullptr)) {
      frame.actions.insert(frame.actions.end(), {Focus{pane}, command});
    }
  };
  button(Icon::Redo, "Redo", history.next_redo(), Command::Redo);
  button(Icon::Undo, "Undo", history.next_undo(), Command::Undo);
}

void draw_instruction_count(Frame& frame, Rect& header, std::size_t stage) {
  const Session& session = frame.model.session();
  const std::optional<std::size_t> count = session.instruction_count(stage);
  if (!count) return;
  draw_detail(frame, header, fmt::format("{} instruction{}", *count, *count == 1 ? "" : "s"));
  const std::ptrdiff_t change = session.instruction_change(stage);
  if (change == 0) return;
  flow_label(header, frame.fonts.small, change < 0 ? frame.palette.success : frame.palette.warning,
             change < 0 ? fmt::format("−{}", -change) : fmt::format("+{}", change), kGap);
}

}  // namespace

void draw_editor(Frame& frame, Pane pane, Rect rect) {
  const ScopedId id(pane == kSchemaPane ? "schema" : "input");
  Rect header = cut_header(frame, rect);
  copy_button(frame, header, pane);
  draw_history_buttons(frame, header, pane);
  draw_title(frame, header, pane, frame.model.title(pane));
  draw_detail(frame, header, frame.model.workspace().name(pane));
  draw_text_view(frame, pane, rect);
}

void draw_results(Frame& frame, Rect rect) {
  const ScopedId id("results");
  Rect header = cut_header(frame, rect);
  copy_button(frame, header, kResultsPane);
  draw_stale_badge(frame, header, kResultsPane);
  draw_title(frame, header, kResultsPane, frame.model.title(kResultsPane));
  draw_output(frame, kResultsPane, rect,
              frame.model.session().is_busy() ? "Evaluating…" : "No results yet");
}

void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable) {
  const ScopedId id(stage);
  const Pane pane = Pane::of_stage(stage);
  Rect header = cut_header(frame, rect);
  if (foldable && icon_button(frame, header.cut_right(kButtonSize), Icon::Fold, "Fold")) {
    frame.actions.emplace_back(FoldStage{stage});
  }
  copy_button(frame, header, pane);
  interact(frame, "summary", header, driver::stages()[stage].summary);
  draw_title(frame, header, pane, frame.model.title(pane));
  draw_stale_badge(frame, header, pane);
  if (!frame.model.is_stale(pane)) draw_instruction_count(frame, header, stage);
  draw_output(frame, pane, rect,
              frame.model.is_stale(pane) ? "The schema has not compiled yet" : "Empty");
}

}  // namespace kumiko::ui
