#include "ui/panels/text/text_painter.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/indentation.hpp"
#include "ui/panels/text/column_painter.hpp"
#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

constexpr float kStaleOpacity = 0.5F;
constexpr char32_t kDelete = 0x7F;

void squiggle(const Rect& cells, Colour colour) {
  constexpr float kStep = 2.5F;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const int steps = static_cast<int>(cells.width() / kStep);
  for (int step = 0; step <= steps; ++step) {
    canvas.PathLineTo({cells.left + static_cast<float>(step) * kStep,
                       cells.bottom - (step % 2 == 0 ? 0.5F : 2.5F)});
  }
  canvas.PathStroke(colour, ImDrawFlags_None, 1.2F);
}

/// Text that a problem, or one of its notes, points at.
struct Mark {
  TextRange range;
  bool is_cause;
};

std::vector<Mark> marks_in(Pane pane, const Session& session) {
  std::vector<Mark> marks;
  const auto add = [&](const std::optional<Place>& place, bool is_cause) {
    if (!place || place->pane != pane) return;
    // Something missing has no extent, but its place should still show.
    const TextRange range = place->range;
    marks.push_back({{range.begin, std::max(range.end, range.begin + 1)}, is_cause});
  };
  for (const Problem& problem : session.problems()) {
    add(problem.cause.place, true);
    for (const Statement& note : problem.notes) add(note.place, false);
  }
  return marks;
}

class TextPainter {
 public:
  TextPainter(Frame& frame, Pane pane, const TextGrid& grid)
      : frame_(frame),
        palette_(frame.palette),
        pane_(pane),
        grid_(grid),
        document_(frame.model.document(pane)),
        buffer_(document_.buffer()),
        marks_(marks_in(pane, frame.model.session())),
        lights_(pane.kind == Pane::Kind::Schema ? frame.model.inspector().lights(pane.index)
                                                : std::vector<SourceLight>()),
        column_lines_(pane.kind == Pane::Kind::Stage
                          ? &frame.model.inspector().text(pane.index).lines
                          : nullptr),
        focused_(frame.model.keyboard_pane() == pane && frame.view.has_keyboard),
        opacity_(frame.model.is_stale(pane) ? kStaleOpacity : 1) {}

  void paint() {
    if (pane_.is_file())
      for (std::size_t line = grid_.first_line(); line < grid_.end_line(); ++line)
        paint_margin(line);
    const ScopedClip clip(grid_.page());
    for (std::size_t row = grid_.first_row(); row < grid_.end_row(); ++row) {
      if (grid_.row(row).is_padding) continue;
      paint_links(row);
      paint_matches(row);
      paint_selection(row);
      paint_brackets(row);
      paint_characters(row);
      paint_problems(row);
    }
    paint_caret();
    if (pane_.kind == Pane::Kind::Schema) place_tip();
  }

 private:
  [[nodiscard]] bool starts_problem(std::size_t line) const {
    return std::any_of(marks_.begin(), marks_.end(), [&](const Mark& mark) {
      return mark.is_cause && buffer_.line_at(mark.range.begin) == line;
    });
  }

  void paint_margin(std::size_t line) const {
    const Rect row = grid_.line_rect(line);
    const Selection selection = document_.selection();
    const bool is_current = focused_ && buffer_.line_at(selection.caret) == line;
    Colour colour = is_current ? palette_.text : palette_.faint;
    if (starts_problem(line)) {
      colour = palette_.error;
      fill(row, with_opacity(colour, 0.09F));
      fill(Rect(row).cut_left(3), colour);
    } else if (is_current && selection.empty()) {
      fill(row, with_opacity(palette_.hover, 0.55F));
    }

    const std::string number = std::to_string(line + 1);
    float x = grid_.gutter().right - 4 - static_cast<float>(number.size()) * grid_.cell_width();
    for (const char digit : number) {
      paint_glyph({x, row.top}, colour, static_cast<char32_t>(digit));
      x += grid_.cell_width();
    }
  }

  void paint_links(std::size_t row) const {
    const TextRange whole = grid_.row(row).range();
    const std::size_t start = whole.begin + indentation_of(buffer_.slice(whole)).size();
    for (const SourceLight& light : lights_) {
      const TextRange part{std::max(light.range.begin, start),
                           std::min(light.range.end, whole.end)};
      const std::optional<Rect> cells =
          part.begin < part.end ? grid_.cells_of(part, row) : std::nullopt;
      if (!cells) continue;
      fill(cells->inset(-1, 0),
           light.is_hover ? palette_.hover : with_opacity(palette_.accent, 0.1F), 3);
      if (grid_.page().contains(*cells))
        frame_.view.controls.emplace(light.is_hover ? "hovered source" : "lit source", *cells);
      if (!light.is_hover) rule(*cells, Edge::Bottom, with_opacity(palette_.accent, 0.7F));
    }
  }

  void paint_matches(std::size_t row) const {
    const std::vector<TextRange>* found = frame_.model.matches_in(pane_);
    if (found == nullptr) return;
    const TextRange whole = grid_.row(row).range();
    for (auto match = std::ranges::upper_bound(*found, whole.begin, {}, &TextRange::end);
         match != found->end() && match->begin < whole.end; ++match)
      if (const std::optional<Rect> cells = grid_.cells_of(*match, row);
          cells && *match != document_.selection().range())
        fill(*cells, with_opacity(palette_.warning, 0.22F), 2);
  }

  void paint_brackets(std::size_t row) const {
    if (!focused_ || !document_.selection().empty() || !document_.brackets_at_caret()) return;
    for (const TextRange range : *document_.brackets_at_caret())
      if (const std::optional<Rect> cells = grid_.cells_of(range, row))
        outline(*cells, palette_.faint, 2);
  }

  void place_tip() const {
    const std::optional<Tip>& tip = frame_.model.tip();
    if (!tip) return;
    const std::optional<Rect> cells =
        grid_.cells_of(tip->range, row_at(grid_.wrapping().rows(), tip->range.begin));
    if (cells && cells->overlaps(grid_.page())) frame_.view.tip_anchor = cells;
  }

  void paint_selection(std::size_t row) const {
    if (document_.selection().empty()) return;
    if (const std::optional<Rect> cells = grid_.cells_of(document_.selection().range(), row)) {
      const bool is_live = focused_ || frame_.model.searched_pane() == pane_;
      fill(*cells, with_opacity(is_live ? palette_.accent : palette_.muted, 0.24F));
      if (is_live && !focused_) outline(*cells, palette_.accent, 2);
    }
  }

  /// A line is styled once for all its rows in sight, since it may be very long.
  const Styles& styles_of(const TextRow& row) {
    if (std::exchange(styled_line_, row.line) != row.line) {
      const TextRange line = buffer_.line_range(row.line);
      const std::size_t end = std::min<std::size_t>(line.end, grid_.row(grid_.end_row() - 1).end);
      styles_ = document_.styles(row.line, {row.begin - line.begin, end - line.begin});
    }
    return styles_;
  }

  void paint_characters(std::size_t index) {
    const TextRow& row = grid_.row(index);
    const std::size_t start = buffer_.line_range(row.line).begin;
    const ColumnLine* line = column_lines_ != nullptr && row.line < column_lines_->size()
                                 ? &(*column_lines_)[row.line]
                                 : nullptr;
    const std::size_t label_start = line != nullptr ? line->code.size() : SIZE_MAX;
    const Styles& styles = styles_of(row);
    auto styled = styles.begin();
    std::size_t column = 0;
    Rect inked;
    for (std::size_t at = row.begin; at < row.end;) {
      while (styled != styles.end() && styled->range.end <= at - start) ++styled;
      const bool is_styled = styled != styles.end() && styled->range.begin <= at - start;
      const Colour colour = at - start >= label_start
                                ? label_colour(palette_, *line)
                                : palette_.of(is_styled ? styled->style : Style::Plain);
      const Character character = character_at(buffer_.text(), at);
      const std::size_t next = column_after(character.code, column);
      const Rect cell = grid_.cells(index, row.indent + column, row.indent + next);
      if (cell.left > grid_.page().right) break;
      if (character.code != '\t' && character.code != ' ' && next > column) {
        const bool is_control = character.code < ' ' || character.code == kDelete;
        paint_glyph(cell.min(), with_opacity(colour, opacity_),
                    is_control ? kReplacementCharacter : character.code);
        inked = {inked.empty() ? cell.left : inked.left, cell.top, cell.right, cell.bottom};
      }
      column = next;
      at += character.size;
    }
    PaintLog::current().note_text(inked, buffer_.slice(row.range()));
  }

  void paint_glyph(ImVec2 cell, Colour colour, char32_t code) const {
    cell.y += snap((grid_.row_height() - grid_.font().size) / 2);
    glyph(cell, grid_.font(), colour, code);
  }

  void paint_problems(std::size_t row) const {
    for (const Mark& mark : marks_) {
      const std::optional<Rect> cells = grid_.cells_of(mark.range, row);
      if (cells && mark.is_cause) squiggle(*cells, palette_.error);
      if (cells && !mark.is_cause) rule(*cells, Edge::Bottom, palette_.warning);
    }
  }

  /// The caret does not blink, so that an idle page draws nothing.
  void paint_caret() const {
    if (!focused_ || !pane_.is_editable()) return;
    frame_.view.caret = grid_.place_of(document_.selection().caret).inset(-1, 1);
    fill(frame_.view.caret, palette_.accent);
  }

  Frame& frame_;
  const Palette& palette_;
  Pane pane_;
  const TextGrid& grid_;
  const Document& document_;
  const TextBuffer& buffer_;
  std::vector<Mark> marks_;
  std::vector<SourceLight> lights_;
  const ColumnLines* column_lines_;
  bool focused_;
  float opacity_;
  std::optional<std::size_t> styled_line_;
  Styles styles_;
};

}  // namespace

void paint_text(Frame& frame, Pane pane, const TextGrid& grid) {
  TextPainter(frame, pane, grid).paint();
}

}  // namespace kumiko::ui
