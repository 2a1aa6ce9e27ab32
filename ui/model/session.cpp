#include "ui/model/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include "core/base/diagnostic_text.hpp"
#include "ui/model/pretty_json.hpp"

namespace kumiko::ui {
namespace {

constexpr std::int64_t kWorkPerStep = 500'000;
/// Work that takes longer than this is long enough to notice.
constexpr Milliseconds kNoticeable{150};
/// Results read badly in very long or very short lines, whatever the pane's width.
constexpr std::size_t kNarrowestResults = 32;
constexpr std::size_t kWidestResults = 72;
/// Laying out more than this again would make a drag of the pane's edge stutter.
constexpr std::size_t kLargestRefitted = std::size_t{1} << 20U;

}  // namespace

Session::Session(ModuleLoader loader)
    : loader_(std::move(loader)),
      instruction_counts_(driver::stages().size()),
      stage_texts_(driver::stages().size()) {}

void Session::schema_changed() {
  compilation_.reset();
  input_changed();
}

void Session::input_changed() {
  evaluation_.reset();
  evaluate_time_ = {};
  results_are_current_ = false;
  report({}, {});
  phase_ = stages_are_current() ? Phase::Evaluating : Phase::Checking;
}

void Session::step(const Workspace& workspace) {
  const auto start = std::chrono::steady_clock::now();
  Milliseconds& spent = phase_ == Phase::Evaluating ? evaluate_time_ : compile_time_;
  try {
    switch (phase_) {
      case Phase::Checking: check(workspace); break;
      case Phase::Lowering: lower_one_stage(); break;
      case Phase::Evaluating: evaluate(workspace); break;
      case Phase::Done: return;
    }
  } catch (const std::bad_alloc&) {
    record_fault("it ran out of memory");
  } catch (const std::exception& fault) {
    record_fault(fault.what());
  }
  spent += std::chrono::steady_clock::now() - start;

  const bool overdue = !is_busy() || spent > kNoticeable;
  stages_are_stale_ = !stages_are_current() && (stages_are_stale_ || overdue);
  results_are_stale_ = !results_are_current_ && (results_are_stale_ || overdue);
}

void Session::check(const Workspace& workspace) {
  compile_time_ = {};
  pending_counts_.clear();
  compilation_ = driver::compile(workspace.source(kSchemaPane), loader_);
  report(compilation_->diagnostics(), compilation_->sources());
  phase_ = compilation_->ok() ? Phase::Lowering : Phase::Done;
}

void Session::lower_one_stage() {
  const std::size_t stage = pending_counts_.size();
  pending_counts_.emplace_back();
  if (driver::stages()[stage].kind == driver::StageKind::Lir) {
    pending_counts_.back() = compilation_->instruction_count(stage);
  }
  if (pending_counts_.size() < driver::stages().size()) return;

  staged_ = compilation_;
  instruction_counts_ = pending_counts_;
  for (StageText& text : stage_texts_) text.is_printed = false;
  phase_ = Phase::Evaluating;
}

void Session::evaluate(const Workspace& workspace) {
  if (!evaluation_) {
    evaluation_ = std::make_unique<driver::Evaluation>(compilation_, workspace.source(kInputPane));
  }
  if (!evaluation_->advance(Budget(kWorkPerStep))) return;
  const driver::Results& results = evaluation_->results();
  if (results.ok()) {
    results_json_ = results.json();
    results_columns_.reset();
    results_are_current_ = true;
  } else {
    report(results.diagnostics, results.sources, results.input_file);
  }
  evaluation_.reset();
  phase_ = Phase::Done;
}

void Session::record_fault(const std::string& what) {
  evaluation_.reset();
  report({{.code = "internal-fault",
           .message = fault_message(what),
           .hint = "your text is safe, and the next edit tries again"}},
         {});
  phase_ = Phase::Done;
}

void Session::report(const Diagnostics& diagnostics, const SourceSet& sources, FileId input_file) {
  diagnostics_ = diagnostics;
  sources_ = sources;
  problems_.clear();
  for (const Diagnostic& diagnostic : diagnostics) {
    if (problems_.size() == kMostProblemsListed) break;
    problems_.push_back(describe(diagnostic, sources, input_file));
  }
}

std::string Session::summary() const {
  if (is_busy()) return phase_ == Phase::Evaluating ? "Evaluating…" : "Compiling…";
  if (problem_count() == 0) return "No problems";
  return fmt::format("{} problem{}", problem_count(), problem_count() == 1 ? "" : "s");
}

Document& Session::stage_document(std::size_t stage) const {
  StageText& text = stage_texts_.at(stage);
  if (!std::exchange(text.is_printed, true)) {
    try {
      text.document.reset(staged_->listing(stage).text());
    } catch (const std::exception& fault) {
      text.document.reset(fault_message(fault.what()));
    }
  }
  return text.document;
}

std::optional<std::size_t> Session::instruction_count(std::size_t stage) const {
  return instruction_counts_.at(stage);
}

std::ptrdiff_t Session::instruction_change(std::size_t stage) const {
  if (stage == 0 || !instruction_count(stage - 1) || !instruction_count(stage)) return 0;
  return static_cast<std::ptrdiff_t>(*instruction_count(stage)) -
         static_cast<std::ptrdiff_t>(*instruction_count(stage - 1));
}

Document& Session::results_document() const {
  const std::size_t columns =
      std::clamp(results_.room().columns, kNarrowestResults, kWidestResults);
  const bool refit = results_columns_ != columns && results_json_.size() <= kLargestRefitted;
  if (!results_columns_ || refit) {
    results_columns_ = columns;
    results_.reset(pretty_json(results_json_, columns));
  }
  return results_;
}

std::optional<std::string> Session::outputs_json() const {
  return results_are_current_ ? std::optional(results_json_) : std::nullopt;
}

std::optional<std::string> Session::dump(std::size_t stage) const {
  if (!stages_are_current()) return std::nullopt;
  return std::string(staged_->dump(stage));
}

std::string Session::diagnostics_json() const {
  return kumiko::diagnostics_json(diagnostics_, sources_);
}

}  // namespace kumiko::ui
