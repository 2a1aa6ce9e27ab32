#include "ui/panels/text/text_painter.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ui/model/editor/characters.hpp"
#include "ui/model/editor/indentation.hpp"
#include "ui/panels/widgets/paint.hpp"

namespace kumiko::ui {
namespace {

constexpr float kStaleOpacity = 0.42F;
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
        focused_(frame.model.keyboard_pane() == pane && frame.view.has_keyboard),
        opacity_(frame.model.is_stale(pane) ? kStaleOpacity : 1) {}

  void paint() const {
    for (std::size_t line = grid_.first_line(); line < grid_.end_line(); ++line) {
      if (pane_.is_file()) paint_margin(line);
    }
    const ScopedClip clip(grid_.page());
    for (std::size_t line = grid_.first_line(); line < grid_.end_line(); ++line) {
      paint_links(line);
      paint_matches(line);
      paint_selection(line);
      paint_brackets(line);
      paint_characters(line);
      paint_problems(line);
    }
    paint_caret();
    if (pane_.kind == Pane::Kind::Schema) place_tip();
  }

 private:
  /// The cells of `line` that `range` covers; a line break takes one cell.
  [[nodiscard]] std::optional<Rect> cells_of(TextRange range, std::size_t line) const {
    const TextRange whole = buffer_.line_range(line);
    if (range.begin > whole.end || range.end <= whole.begin) return std::nullopt;
    const std::size_t from = buffer_.column_at(std::max(range.begin, whole.begin));
    const std::size_t to = buffer_.column_at(std::min(range.end, whole.end));
    return grid_.cells(line, from, range.end > whole.end ? to + 1 : to);
  }

  [[nodiscard]] bool starts_problem(std::size_t line) const {
    return std::any_of(marks_.begin(), marks_.end(), [&](const Mark& mark) {
      return mark.is_cause && buffer_.line_at(mark.range.begin) == line;
    });
  }

  void paint_margin(std::size_t line) const {
    Rect row = grid_.cells(line, 0, 0);
    row.left = grid_.gutter().left;
    row.right = grid_.page().right;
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

  void paint_links(std::size_t line) const {
    const TextRange whole = buffer_.line_range(line);
    const std::size_t start = whole.begin + indentation_of(buffer_.line(line)).size();
    for (const SourceLight& light : lights_) {
      const TextRange part{std::max(light.range.begin, start),
                           std::min(light.range.end, whole.end)};
      const std::optional<Rect> cells = part.begin < part.end ? cells_of(part, line) : std::nullopt;
      if (!cells) continue;
      fill(cells->inset(-1, 0),
           light.is_hover ? palette_.hover : with_opacity(palette_.accent, 0.1F), 3);
      frame_.view.controls.emplace(light.is_hover ? "hovered source" : "lit source", *cells);
      if (!light.is_hover) rule(*cells, Edge::Bottom, with_opacity(palette_.accent, 0.7F));
    }
  }

  [[nodiscard]] float opacity_of(std::size_t line) const {
    if (pane_.kind != Pane::Kind::Stage) return opacity_;
    const std::vector<ColumnLine>& lines = frame_.model.inspector().text(pane_.index).lines;
    return line < lines.size() && is_gone(lines[line].change) ? opacity_ * 0.55F : opacity_;
  }

  void paint_matches(std::size_t line) const {
    const std::vector<TextRange>* found = frame_.model.matches_in(pane_);
    if (found == nullptr) return;
    const std::vector<TextRange>& matches = *found;
    const std::size_t end = buffer_.offset_at(line, grid_.end_column());
    auto match = std::ranges::upper_bound(matches, buffer_.offset_at(line, grid_.first_column()),
                                          {}, &TextRange::end);
    for (; match != matches.end() && match->begin < end; ++match)
      if (const std::optional<Rect> cells = cells_of(*match, line);
          cells && *match != document_.selection().range())
        fill(*cells, with_opacity(palette_.warning, 0.22F), 2);
  }

  void paint_brackets(std::size_t line) const {
    if (!focused_ || !document_.selection().empty() || !document_.brackets_at_caret()) return;
    for (const TextRange range : *document_.brackets_at_caret())
      if (const std::optional<Rect> cells = cells_of(range, line))
        outline(*cells, palette_.faint, 2);
  }

  void place_tip() const {
    const std::optional<Tip>& tip = frame_.model.tip();
    if (!tip) return;
    const std::optional<Rect> cells = cells_of(tip->range, buffer_.line_at(tip->range.begin));
    if (cells && cells->overlaps(grid_.page())) frame_.view.tip_anchor = cells;
  }

  void paint_selection(std::size_t line) const {
    if (document_.selection().empty()) return;
    if (const std::optional<Rect> cells = cells_of(document_.selection().range(), line)) {
      const bool is_live = focused_ || frame_.model.searched_pane() == pane_;
      fill(*cells, with_opacity(is_live ? palette_.accent : palette_.muted, 0.24F));
      if (is_live && !focused_) outline(*cells, palette_.accent, 2);
    }
  }

  void paint_characters(std::size_t line) const {
    const std::string_view text = buffer_.line(line);
    const TextRange visible{offset_of_column(text, grid_.first_column()),
                            offset_of_column(text, grid_.end_column())};
    const Styles styles = document_.styles(line, visible);
    const float opacity = opacity_of(line);
    auto styled = styles.begin();
    std::size_t column = column_of(text, visible.begin);
    for (std::size_t at = visible.begin; at < visible.end;) {
      while (styled != styles.end() && styled->range.end <= at) ++styled;
      const bool is_styled = styled != styles.end() && styled->range.begin <= at;
      const Style style = is_styled ? styled->style : Style::Plain;
      const Character character = character_at(text, at);
      if (character.code != '\t') {
        const bool is_control = character.code < ' ' || character.code == kDelete;
        paint_glyph(grid_.cells(line, column, column).min(),
                    with_opacity(palette_.of(style), opacity),
                    is_control ? kReplacementCharacter : character.code);
      }
      column = column_after(character.code, column);
      at += character.size;
    }
  }

  void paint_glyph(ImVec2 cell, Colour colour, char32_t code) const {
    cell.y += snap((grid_.line_height() - grid_.font().size) / 2);
    glyph(cell, grid_.font(), colour, code);
  }

  void paint_problems(std::size_t line) const {
    for (const Mark& mark : marks_) {
      const std::optional<Rect> cells = cells_of(mark.range, line);
      if (cells && mark.is_cause) squiggle(*cells, palette_.error);
      if (cells && !mark.is_cause) rule(*cells, Edge::Bottom, palette_.warning);
    }
  }

  /// The caret does not blink, so that an idle page draws nothing.
  void paint_caret() const {
    if (!focused_ || !pane_.is_editable()) return;
    const std::size_t caret = document_.selection().caret;
    const std::size_t column = buffer_.column_at(caret);
    frame_.view.caret = grid_.cells(buffer_.line_at(caret), column, column).inset(-1, 1);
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
  bool focused_;
  float opacity_;
};

}  // namespace

void paint_text(Frame& frame, Pane pane, const TextGrid& grid) {
  TextPainter(frame, pane, grid).paint();
}

}  // namespace kumiko::ui
