// What lights up, and where the panes scroll to.

#include <algorithm>
#include <cmath>

#include "core/base/ascii.hpp"
#include "ui/model/inspector/inspector.hpp"

namespace kumiko::ui {
namespace {

using inspect::Closeness;

std::string_view word_at(std::string_view line, std::size_t offset) {
  if (offset < line.size() && line[offset] == '%') ++offset;
  std::size_t begin = std::min(offset, line.size());
  std::size_t end = begin;
  while (begin > 0 && is_word_character(line[begin - 1])) --begin;
  while (end < line.size() && is_word_character(line[end])) ++end;
  return line.substr(begin, end - begin);
}

}  // namespace

std::vector<TextRange> register_ranges(std::string_view line, std::string_view name) {
  std::vector<TextRange> ranges;
  for (std::size_t at = line.find(name); at != std::string_view::npos;
       at = line.find(name, at + 1)) {
    if (at == 0 || word_at(line, at).size() != name.size()) continue;
    const std::size_t end = at + name.size();
    // `load_field` names its register without the sign.
    if (line[at - 1] == '%') ranges.push_back({at - 1, end});
    if (line[at - 1] == ' ' && line.substr(end).starts_with('[')) ranges.push_back({at, end});
  }
  return ranges;
}

const ResolvedSubject& Inspector::chosen() const {
  if (!chosen_) chosen_ = view_state_.find(view_state_.subject);
  return *chosen_;
}

Subject Inspector::subject_at(std::size_t column, const TextBuffer& shown,
                              std::size_t offset) const {
  const std::size_t number = shown.line_at(offset);
  const std::vector<ColumnLine>& lines = text(column).lines;
  if (number >= lines.size()) return {};
  const ColumnLine& line = lines[number];
  if (!line.op) return ui::subject_at(line.source, view_state_.files);
  OpSubject subject{stage_name(*view_state_.pipeline, line.stage), line.op.index};
  const std::string_view word =
      word_at(shown.line(number), offset - shown.line_range(number).begin);
  if (view_state_.pass_pipeline[column].is_lir() && !word.empty() &&
      !register_ranges(shown.line(number), word).empty())
    subject.reg = word;
  return subject;
}

Closeness Inspector::closeness(const ResolvedSubject& chosen, const ColumnLine& line) const {
  if (!line.op) return chosen.provenance.of(line.source);
  const Closeness now = chosen.provenance.of(line.source, line.op, line.stage);
  // Part of the way through a pass, some lines are still those of the stage before.
  if (!view_state_.settings.columns.stepping || line.stage == 0) return now;
  return std::max(now, chosen.provenance.of(line.source, line.op, line.stage - 1));
}

LineLight Inspector::light(const Column& column, const ColumnLine& line) const {
  const ResolvedSubject& selected = chosen();
  LineLight light{closeness(selected, line), closeness(hovered_, line)};
  if (!line.op || !column.is_lir() || line.is_closer) return light;
  if (selected.reg.reg && line.stage == selected.stage) {
    light.defines = selected.reg.definition != nullptr && selected.reg.definition->id == line.op;
    if (light.defines || std::ranges::count(selected.reg.uses, line.op, &lir::Op::id) > 0)
      light.reg = (*view_state_.pipeline)[line.stage].code->module[selected.reg.reg];
  }
  const auto& stepping = view_state_.settings.columns.stepping;
  if (is_gone(line.change) || (stepping && stepping->stage == column.name)) return light;
  light.is_next = debugger_ && debugger_->next() != nullptr && debugger_->next()->id == line.op &&
                  line.stage == view_state_.current_stage();
  const inspect::StageRun* run = comparison_.run(line.stage);
  if (run != nullptr && view_state_.settings.has_heat_map() && line.op.index < run->counts.size()) {
    light.count = run->counts[line.op];
    // Counts differ by factors, as loops nest.
    if (*light.count > 0 && hottest_ > 1)
      light.heat =
          std::log(static_cast<float>(*light.count)) / std::log(static_cast<float>(hottest_));
  }
  return light;
}

std::vector<SourceLight> Inspector::lights(std::size_t tab) const {
  std::vector<SourceLight> lights;
  if (tab >= view_state_.files.size() || !view_state_.files[tab]) return lights;
  for (const ResolvedSubject* each : {&chosen(), &hovered_})
    for (const Span& span : each->provenance.sources())
      if (span.file == view_state_.files[tab])
        lights.push_back({{span.begin, span.end}, each == &hovered_});
  return lights;
}

std::vector<std::size_t> Inspector::lines_to_reveal(std::size_t column) const {
  const std::vector<ColumnLine>& lines = text(column).lines;
  const auto where = [&](const auto& test) {
    std::vector<std::size_t> found;
    for (std::size_t line = 0; line < lines.size(); ++line)
      if (test(lines[line])) found.push_back(line);
    return found;
  };
  if (reveal_.origin == view_state_.pass_pipeline.pane_of(column)) return {};
  if (reveal_.cause == Cause::Debugger)
    return where([&](const ColumnLine& line) {
      return light(view_state_.pass_pipeline[column], line).is_next;
    });
  if (reveal_.cause == Cause::Rewrite) {
    if (!text(column).rewrites_shown) return {};
    return where([](const ColumnLine& line) { return line.change != inspect::Change::None; });
  }
  const ResolvedSubject& wanted = reveal_.cause == Cause::Hover ? hovered_ : chosen();
  if (!wanted.exists()) return where([](const ColumnLine& line) { return line.is_cause; });
  auto found = where([&](const ColumnLine& line) { return wanted.op && line.op == wanted.op; });
  for (const Closeness least : {Closeness::Same, Closeness::Part})
    if (found.empty())
      found = where([&](const ColumnLine& line) { return closeness(wanted, line) == least; });
  return found;
}

std::optional<TextRange> Inspector::source_to_reveal(std::size_t tab) const {
  if (reveal_.origin == Pane::of_schema(tab) || reveal_.cause > Cause::Hover) return std::nullopt;
  for (const SourceLight& light : lights(tab))
    if (light.is_hover == (reveal_.cause == Cause::Hover)) return light.range;
  return std::nullopt;
}

void Inspector::reveal(Cause cause, std::optional<Pane> origin) {
  reveal_ = {reveal_.count + 1, cause, origin};
}

void Inspector::reveal_selection(std::optional<Pane> origin) { reveal(Cause::Selection, origin); }

void Inspector::hover(const Subject& subject, Pane origin, bool scrolls) {
  if (subject != hovered_subject_) hovered_ = view_state_.find(subject);
  hovered_subject_ = subject;
  if (scrolls && hovered_.exists()) reveal(Cause::Hover, origin);
}

}  // namespace kumiko::ui
