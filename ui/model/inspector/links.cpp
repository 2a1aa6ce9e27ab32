// What lights up, and where the panes scroll to.

#include <algorithm>
#include <cmath>
#include <functional>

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
  if (!line.is_partial || line.stage == 0) return now;
  return std::max(now, chosen.provenance.of(line.source, line.op, line.stage - 1));
}

bool Inspector::is_next(const ColumnLine& line) const {
  if (view_state_.settings.tab != InspectorTab::Debug || line.kind != ColumnLine::Kind::Code ||
      line.is_closer || line.is_partial)
    return false;
  if (mlir_debugger_)
    return mlir_debugger_->next() == line.subject &&
           line.stage == static_cast<std::size_t>(mlir_debugger_->step());
  return debugger_ && debugger_->next() != nullptr && debugger_->next()->id == line.op &&
         line.stage == view_state_.current_stage();
}

bool Inspector::is_wanted(const ColumnLine& line) const {
  return closeness(chosen(), line) != Closeness::None || is_next(line);
}

LineLight Inspector::light(const Column& column, const ColumnLine& line) const {
  const ResolvedSubject& selected = chosen();
  LineLight light{closeness(selected, line), closeness(hovered_, line)};
  // An earlier stage's line that stands in this column was not run as a part of it.
  const bool is_own =
      view_state_.bench ? line.stage == column.index : view_state_.stage_of(column) == line.stage;
  light.is_next = is_own && is_next(line);
  if (!line.op || !column.is_lir() || line.kind != ColumnLine::Kind::Code) return light;
  if (selected.reg.reg && line.stage == selected.stage && !line.is_closer) {
    light.defines = selected.reg.definition != nullptr && selected.reg.definition->id == line.op;
    if (light.defines || std::ranges::count(selected.reg.uses, line.op, &lir::Op::id) > 0)
      light.reg = (*view_state_.pipeline)[line.stage].code->module[selected.reg.reg];
  }
  const inspect::StageRun* run = is_own && !line.is_partial ? comparison_.run(line.stage) : nullptr;
  if (run != nullptr && view_state_.settings.has_heat_map() && line.op.index < run->counts.size()) {
    // The end of a loop is reached once in each iteration.
    light.count = (line.is_closer ? run->iterations : run->counts)[line.op];
    // Counts differ by factors, as loops nest.
    if (*light.count > 0 && hottest_ > 1)
      light.heat = std::min(1.0F, std::log(static_cast<float>(*light.count)) /
                                      std::log(static_cast<float>(hottest_)));
  }
  return light;
}

/// While a pass is stepped through, this is the source of the rewrite in sight.
std::optional<TextRange> Inspector::rewritten_source(std::size_t tab) const {
  if (reveal_.cause != Cause::Rewrite || tab >= view_state_.files.size()) return std::nullopt;
  const Span& span = text(chosen_column_).rewrite_source;
  return span.file && span.file == view_state_.files[tab]
             ? std::optional(TextRange{span.begin, span.end})
             : std::nullopt;
}

std::vector<SourceLight> Inspector::lights(std::size_t tab) const {
  std::vector<SourceLight> lights;
  if (tab >= view_state_.files.size() || !view_state_.files[tab]) return lights;
  if (const auto range = rewritten_source(tab)) lights.push_back({*range, false});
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
  if (reveal_.cause == Cause::Debugger)
    return where([&](const ColumnLine& line) {
      return light(view_state_.pass_pipeline[column], line).is_next;
    });
  if (reveal_.cause == Cause::Rewrite) {
    if (!text(column).rewrites_shown) return {};
    // The subject of the rewrite matters more than what followed from it.
    const auto subjects = where([](const ColumnLine& line) { return !line.label.empty(); });
    return subjects.empty() ? where(std::mem_fn(&ColumnLine::stands_out)) : subjects;
  }
  auto faults = where([](const ColumnLine& line) { return line.is_cause; });
  if (reveal_.cause == Cause::Change) {
    const std::vector<std::size_t> starts = text(column).change_starts();
    if (change_in_sight_ == 0 && !faults.empty()) return faults;
    if (starts.empty() || (view_state_.shown.pair && view_state_.shown.pair->before == column))
      return {};
    return {starts[column == chosen_column_ ? std::min(change_in_sight_, starts.size() - 1) : 0]};
  }
  const ResolvedSubject& wanted = reveal_.cause == Cause::Hover ? hovered_ : chosen();
  if (!wanted.exists()) return faults;
  auto found = where([&](const ColumnLine& line) { return wanted.op && line.op == wanted.op; });
  for (const Closeness least : {Closeness::Same, Closeness::Part})
    if (found.empty())
      found = where([&](const ColumnLine& line) { return closeness(wanted, line) == least; });
  return found;
}

std::optional<TextRange> Inspector::source_to_reveal(std::size_t tab) const {
  if (reveal_.cause > Cause::Hover) return rewritten_source(tab);
  for (const SourceLight& light : lights(tab))
    if (light.is_hover == (reveal_.cause == Cause::Hover)) return light.range;
  return std::nullopt;
}

void Inspector::reveal(Cause cause, std::optional<Pane> origin) {
  reveal_ = {reveal_.count + 1, cause, origin};
  // What is under the pointer in a column must not move.
  if ((cause == Cause::Selection || cause == Cause::Debugger) && !(origin && origin->is_column()))
    unfold_what_is_wanted();
}

void Inspector::unfold_what_is_wanted() {
  bool hides_any = false;
  for (const auto& [name, entry] : texts_) {
    const auto& [text, is_current] = entry;
    if (!is_current) continue;
    for (const ColumnLine& line : text.hidden_lines) {
      // Only the hidden lines of a tree have a key, and a part of the selection may stay folded.
      const bool is_tree = !line.fold_key.empty();
      if (is_tree ? closeness(chosen(), line) != Closeness::Same : !is_wanted(line)) continue;
      folding_.toggled.erase(line.fold_key);
      hides_any = true;
    }
  }
  if (hides_any) drop_texts();
}

void Inspector::reveal_first_change() {
  change_in_sight_ = 0;
  reveal(Cause::Change);
}

void Inspector::reveal_next_change(bool forwards) {
  const std::size_t count = text(chosen_column_).change_starts().size();
  if (count == 0) return;
  const bool goes_on = reveal_.cause == Cause::Change;
  change_in_sight_ = (change_in_sight_ + (!goes_on ? 0 : forwards ? 1 : count - 1)) % count;
  reveal(Cause::Change);
}

std::optional<std::size_t> Inspector::change_in_sight(std::size_t column) const {
  if (reveal_.cause != Cause::Change || column != chosen_column_) return std::nullopt;
  const std::vector<std::size_t> starts = text(column).change_starts();
  return change_in_sight_ < starts.size() ? std::optional(starts[change_in_sight_]) : std::nullopt;
}

void Inspector::reveal_selection(std::optional<Pane> origin) { reveal(Cause::Selection, origin); }

void Inspector::hover(const Subject& subject, Pane origin, bool scrolls) {
  if (subject != hovered_subject_) hovered_ = view_state_.find(subject);
  hovered_subject_ = subject;
  if (scrolls && hovered_.exists()) reveal(Cause::Hover, origin);
}

}  // namespace kumiko::ui
