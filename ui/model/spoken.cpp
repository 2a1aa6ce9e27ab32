#include "ui/model/spoken.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ui/model/results/value_display.hpp"
#include "ui/model/save_status.hpp"
#include "ui/model/study/lessons.hpp"
#include "ui/model/text/characters.hpp"

namespace kumiko::ui {
namespace {

constexpr std::size_t kLongestText = 20'000;
constexpr std::size_t kLongestLine = 400;

std::string start_with_notice(std::string_view text) {
  return std::string(start_of(text, kLongestText)) +
         (text.size() > kLongestText ? "\n(and more)" : "");
}

std::string spoken_results(const Playground& model) {
  const auto& snapshot = model.session().results().snapshot();
  if (!snapshot) return "No results yet";
  std::string text = model.is_stale(kResultsPane) ? "Out of date\n" : "";
  for (const engine::Result& result : snapshot->results)
    if (text.size() <= kLongestText)
      text += fmt::format("{}: {}\n", result.name(), preview(result, 0, 0, kLongestLine));
  return start_with_notice(text);
}

std::string spoken_dialog(const OpenDialog& dialog) {
  const std::optional<std::size_t> index = dialog.highlighted();
  const std::string title = dialog.contents().title + ". " + dialog.contents().message;
  if (!index) return title + " Choose with the arrow keys and Enter.";
  const Choice& choice = dialog.item(*index);
  return fmt::format("{}{}{} {}", choice.label, choice.is_checked ? ", chosen." : ".",
                     choice.detail.empty() ? "" : " " + choice.detail + ".", title);
}

}  // namespace

std::string spoken_text(const Playground& model, Pane pane) {
  if (pane == kResultsPane) return spoken_results(model);
  if (pane == kInspectorPane) {
    std::string text;
    for (const Row& row : model.study().page().rows) text += spoken(row) + "\n";
    return start_with_notice(text);
  }
  if (pane.kind == Pane::Kind::Stage && !model.study().text(pane.index).listing)
    return model.study().text(pane.index).absence;
  if (const auto& large = model.workspace().large_input; large && pane == kInputPane)
    return large->problem.empty() ? large->name + " is too large to show" : large->problem;
  return start_with_notice(model.document(pane).text());
}

std::vector<std::string> spoken_problems(const Playground& model) {
  std::vector<std::string> lines;
  lines.reserve(model.session().problems().size());
  for (const Problem& problem : model.session().problems())
    lines.push_back(
        fmt::format("{}: {}. {}", problem.cause.location, problem.cause.message, problem.hint));
  return lines;
}

std::string announcement(const Playground& model) {
  if (model.dialog()) return spoken_dialog(*model.dialog());
  if (const auto& list = model.completion())
    return fmt::format("{}, suggestion {} of {}. Tab accepts it.",
                       list->suggestions[list->chosen].label, list->chosen + 1,
                       list->suggestions.size());
  if (const auto& tip = model.tip())
    return fmt::format("{}. {} {}", tip->title, fmt::join(tip->lines, " "), tip->value);
  if (!model.notice().empty()) return model.notice();
  std::string banners;
  for (const Banner& warning : storage_warnings(model)) banners += warning.text + " ";
  if (model.banner()) return banners + model.banner()->text;
  if (!banners.empty()) return banners;
  const std::optional<LessonPlace>& place = model.settings().study.lesson;
  const Lesson* lesson = find_lesson(place);
  if (lesson == nullptr || !place) return "";
  const LessonStep& step = lesson->steps[place->step];
  return fmt::format("{}, step {} of {}. {} Try: {}", lesson->title, place->step + 1,
                     lesson->steps.size(), step.notice, step.exercise);
}

std::string spoken_line(const Playground& model) {
  const Pane pane = model.keyboard_pane();
  if (const auto row = model.study().cursor(); row && pane == kInspectorPane)
    return spoken(model.study().page().rows[*row]);
  if (!model.has_text(pane)) return "";
  const Document& document = model.document(pane);
  const std::size_t line = document.buffer().line_at(document.selection().caret);
  std::string text =
      fmt::format("Line {}: {}", line + 1, start_of(document.buffer().line(line), kLongestLine));
  const std::optional<std::size_t> column = model.recipe().column_of(pane);
  if (!column || line >= model.study().text(*column).lines.size()) return text;
  const ColumnLine& shown = model.study().text(*column).lines[line];
  const std::string_view change = change_name(shown.change);
  for (const std::string_view more :
       {change, std::string_view(shown.note), std::string_view(shown.fault)})
    if (!more.empty()) text += fmt::format(". {}", more);
  return text;
}

}  // namespace kumiko::ui
