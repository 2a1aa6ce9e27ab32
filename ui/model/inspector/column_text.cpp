#include "ui/model/inspector/column_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/emit/emit.hpp"
#include "ui/model/inspector/listing_filter.hpp"
#include "ui/model/inspector/mlir_inspector.hpp"
#include "ui/model/session/problem.hpp"

namespace kumiko::ui {
namespace {

using inspect::Change;
using inspect::LirStage;
using inspect::Pipeline;

/// What each instruction that was merged away after stage `from` has become by stage `to`.
inspect::Replacements replacements_between(const Pipeline& pipeline, std::size_t from,
                                           std::size_t to) {
  inspect::Replacements replacements;
  for (std::size_t stage = to; stage > from; --stage) {
    const std::vector<passes::Remark>& remarks = pipeline[stage].remarks.all();
    for (std::size_t index = remarks.size(); index-- > 0;) {
      const passes::Remark& remark = remarks[index];
      if (effect_of(remark.reason) != passes::Effect::Merged || !remark.cause) continue;
      const auto later = replacements.find(remark.cause.index);
      replacements[remark.subject.index] =
          later == replacements.end() ? remark.cause.index : later->second;
    }
  }
  return replacements;
}

class Filler {
 public:
  Filler(ColumnText& text, const ViewState& view_state)
      : text_(text),
        view_state_(view_state),
        options_(view_state.settings.columns),
        pipeline_(*view_state.pipeline) {}

  void tree(std::size_t index) {
    const auto& compilation = pipeline_.compilation();
    text_.listing = {compilation, &compilation->listing(index)};
    const Listing shown = only_declaration(*text_.listing, compilation->schema(), filter());
    for (std::size_t line = 0; line < shown.lines().size(); ++line)
      add(shown, line, 0).op = {};  // Its subject is a node.
  }

  void target(const emit::Target& target) {
    text_.absence = export_obstacle(pipeline_);
    if (!text_.absence.empty()) return;
    const std::size_t last = pipeline_.size() - 1;
    const inspect::Code& code = *pipeline_[last].code;
    emit::Code made = emit::generate(target, *pipeline_.compilation(), code.module,
                                     {.parallel = options_.is_parallel});
    if (!made.ok()) {
      const Diagnostic& why = made.diagnostics.front();
      text_.absence = why.span.file ? fmt::format("Line {}: {}", made.sources.locate(why.span).line,
                                                  why.message)
                                    : why.message;
      return;
    }
    text_.listing = std::make_shared<Listing>(std::move(made.listing));
    const Listing shown = only_declaration(*text_.listing, code, filter());
    for (std::size_t line = 0; line < shown.lines().size(); ++line) add(shown, line, last);
  }

  void edit(std::size_t stage) {
    const Listing& typed = pipeline_.edit_listing();
    text_.listing = {view_state_.pipeline, &typed};
    for (std::size_t line = 0; line < typed.lines().size(); ++line) add(typed, line, stage);
    if (!pipeline_.step(stage).is_on) return;
    if (pipeline_[stage].code && options_.shows_diffs) {
      text_.compared_with = view_state_.title_of(stage - 1);
      for (inspect::DiffLine& line : inspect::diff(pipeline_[stage - 1].code->listing(), typed)) {
        count(line);
        if (is_gone(line.change)) continue;
        ColumnLine& marked = text_.lines[line.line];
        mark(marked, std::move(line));
      }
    }
    for (const lir::Violation& violation : pipeline_[stage].violations) {
      mark_typed(violation.diagnostic.span, violation.diagnostic.message, true);
      for (const Note& note : violation.diagnostic.notes)
        mark_typed(note.span, note.message, false);
    }
    if (!pipeline_[stage].violations.empty())
      text_.fault = pipeline_[stage].violations.front().diagnostic.message;
  }

  void lir(std::size_t stage, const Column& column) {
    const LirStage& whole = pipeline_[stage];
    if (!whole.code) {
      text_.absence = fmt::format("Nothing ran after {}, whose LIR is not valid.",
                                  view_state_.title_of(pipeline_.first_invalid().value_or(0)));
      return;
    }
    text_.listing = {whole.code, &whole.code->listing()};
    text_.rewrites = whole.rewrites;
    if (options_.stepping && options_.stepping->stage == column.name && whole.rewrites > 0)
      return step(stage, std::min(options_.stepping->rewrites, whole.rewrites));

    const std::optional<std::size_t> pinned = pipeline_.find(options_.pinned);
    const std::size_t base = pinned.value_or(stage == 0 ? 0 : stage - 1);
    if (options_.shows_diffs && base != stage && pipeline_[base].code) {
      text_.compared_with = view_state_.title_of(base);
      compare(pipeline_[base], base, whole, stage, replacements_between(pipeline_, base, stage));
    } else {
      compare(whole, stage, whole, stage, {});
    }
  }

  std::string contents;

 private:
  [[nodiscard]] const std::string& filter() const { return options_.declaration; }

  void step(std::size_t stage, std::size_t rewrites) {
    const LirStage after = pipeline_.partly(stage, rewrites);
    text_.rewrites_shown = rewrites;
    if (rewrites == 0) {
      text_.rewrite = "Before the first rewrite";
      return compare(after, stage - 1, after, stage - 1, {});
    }
    inspect::Replacements replacements;
    std::size_t seen = 0;
    for (const passes::Remark& remark : after.remarks.all()) {
      if (!is_applied(remark.reason) || ++seen != rewrites) continue;
      text_.rewrite = word_remark(remark, pipeline_.step(stage).pass, pipeline_.sources()).message;
      if (effect_of(remark.reason) == passes::Effect::Merged && remark.cause)
        replacements[remark.subject.index] = remark.cause.index;
    }
    compare(pipeline_.partly(stage, rewrites - 1), stage - 1, after, stage, replacements);
  }

  void compare(const LirStage& before, std::size_t before_stage, const LirStage& after,
               std::size_t after_stage, const inspect::Replacements& replacements) {
    const Listing now = only_declaration(after.code->listing(), *after.code, filter());
    if (before.code == after.code) {
      for (std::size_t line = 0; line < now.lines().size(); ++line) add(now, line, after_stage);
    } else {
      const Listing was = only_declaration(before.code->listing(), *before.code, filter());
      for (inspect::DiffLine& line : inspect::diff(was, now, replacements)) {
        count(line);
        ColumnLine& added = is_gone(line.change) ? add(was, line.line, before_stage)
                                                 : add(now, line.line, after_stage);
        mark(added, std::move(line));
      }
    }
    for (const lir::Violation& violation : after.violations) {
      const Diagnostic& fault = violation.diagnostic;
      mark_op(violation.use, fault.message, true);
      mark_op(violation.definition,
              fault.notes.empty() ? "it is defined here" : fault.notes[0].message, false);
    }
    if (!after.violations.empty()) text_.fault = after.violations.front().diagnostic.message;
  }

  ColumnLine& add(const Listing& listing, std::size_t line, std::size_t stage) {
    contents += text_.lines.empty() ? "" : "\n";
    contents += listing.line(line);
    const ListingLine& origin = listing.lines()[line];
    const bool has_op = origin.subject != ListingLine::kNoSubject;
    text_.lines.push_back({origin.source, has_op ? lir::OpId(origin.subject) : lir::OpId(), stage});
    text_.lines.back().is_closer = inspect::trimmed(listing.line(line)) == "end_loop";
    return text_.lines.back();
  }

  void count(const inspect::DiffLine& line) {
    if (line.change != Change::None && !line.is_closer) ++text_.changes[line.change];
  }

  static void mark(ColumnLine& line, inspect::DiffLine change) {
    line.change = change.change;
    line.note = std::move(change.note);
    line.is_closer = line.is_closer || change.is_closer;
  }

  static void mark_fault(ColumnLine& line, const std::string& message, bool is_cause) {
    if (line.is_cause) return;
    line.fault = message;
    line.is_cause = is_cause;
  }

  void mark_op(lir::OpId op, const std::string& message, bool is_cause) {
    const auto line = std::ranges::find_if(text_.lines, [&](const ColumnLine& each) {
      return each.op == op && !is_gone(each.change);
    });
    if (op && line != text_.lines.end()) mark_fault(*line, message, is_cause);
  }

  void mark_typed(const Span& span, const std::string& message, bool is_cause) {
    if (span.file != pipeline_.edit_file() || text_.lines.empty()) return;
    const std::size_t line = std::min(pipeline_.sources().locate(span).line, text_.lines.size());
    mark_fault(text_.lines[line - 1], message, is_cause);
  }

  ColumnText& text_;
  const ViewState& view_state_;
  const ColumnOptions& options_;
  const Pipeline& pipeline_;
};

Language language_of(const Column& column) {
  if (column.kind == Column::Kind::Mlir) return Language::Mlir;
  if (column.kind != Column::Kind::Target) return Language::Listing;
  const emit::Language language = emit::targets()[column.index].language;
  if (language == emit::Language::Mlir) return Language::Mlir;
  return language == emit::Language::Ruby ? Language::Ruby : Language::JavaScript;
}

std::string fill(ColumnText& text, const Column& column, const ViewState& view_state) {
  if (view_state.bench) return fill_mlir_column(text, column, view_state);
  const std::optional<std::size_t> stage = view_state.stage_of(column);
  if (!view_state.pipeline || (column.is_lir() && !stage)) {
    text.absence = "This stage appears once there are no problems.";
    return "";
  }
  Filler filler(text, view_state);
  switch (column.kind) {
    case Column::Kind::Tree: filler.tree(column.index); break;
    case Column::Kind::Target: filler.target(emit::targets()[column.index]); break;
    case Column::Kind::Edit: filler.edit(stage.value_or(0)); break;
    case Column::Kind::Lir: filler.lir(stage.value_or(0), column); break;
    case Column::Kind::Mlir: break;
  }
  return std::move(filler.contents);
}

}  // namespace

std::string_view change_name(Change change) {
  constexpr std::array<std::string_view, 6> kNames{"",      "new",    "removed",
                                                   "moved", "merged", "rewritten"};
  return kNames.at(static_cast<std::size_t>(change));
}

void fill_column(ColumnText& text, const Column& column, const ViewState& view_state) {
  ColumnText filled;
  std::string contents;
  try {
    contents = fill(filled, column, view_state);
  } catch (const std::exception& error) {
    filled = {.absence = fault_message(error.what())};
  }
  filled.document = std::move(text.document);
  filled.document.set_language(language_of(column));
  if (filled.document.text() != contents) filled.document.reset(contents);
  text = std::move(filled);
}

std::string export_obstacle(const Pipeline& pipeline) {
  if (pipeline.has_broken_pass())
    return "Nothing is exported while a pass that is wrong on purpose is switched on.";
  const bool is_edited = std::ranges::any_of(pipeline.steps(), [](const inspect::Step& step) {
    return step.is_on && step.pass == inspect::kHandEdit;
  });
  return is_edited ? "An export must mean what the schema means. Switch off your edit to see it."
                   : "";
}

}  // namespace kumiko::ui
