#include "ui/model/inspector/inspector.hpp"

#include <algorithm>

#include "core/mlir/workbench.hpp"
#include "ui/model/inspector/mlir_inspector.hpp"

namespace kumiko::ui {
namespace {

TabFiles tab_files(const ViewState& view_state, const Workspace& workspace) {
  TabFiles files(workspace.schemas.size());
  if (view_state.sources() == nullptr) return files;
  const SourceSet& sources = *view_state.sources();
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const SourceFile& source = sources[FileId::at(index)];
    const auto tab =
        index == 0 ? std::optional<std::size_t>(0) : workspace.find_import(source.name);
    if (tab && workspace.schemas[*tab].document.text() == source.text)
      files[*tab] = FileId::at(index);
  }
  return files;
}

Page saying(std::string text, Tone tone = Tone::Muted) {
  Page page;
  page.say(std::move(text), tone);
  return page;
}

/// Returns whether that changed it.
template <class Kind>
bool assign(Kind& known, const Kind& now) {
  if (known == now) return false;
  known = now;
  return true;
}

}  // namespace

void Inspector::update_view_state(const Workspace& workspace, const Session& session) {
  const Settings& settings = workspace.settings;
  const ColumnOptions& options = settings.inspector.columns;
  const bool has_stepped =
      options.stepping && options.stepping != view_state_.settings.columns.stepping;
  const bool has_new_options = options != view_state_.settings.columns;
  // What the other language last gave does not fit these columns.
  const bool is_mlir = settings.pass_pipeline.is_mlir();
  bool has_new_pipeline = assign(view_state_.pipeline, {is_mlir ? nullptr : session.pipeline()});
  if (assign(view_state_.bench, {is_mlir ? session.bench() : nullptr})) has_new_pipeline = true;
  if (assign(view_state_.mlir_run, session.mlir_run())) is_page_old_ = true;
  const bool has_new_passes = assign(view_state_.pass_pipeline, settings.pass_pipeline);
  // The page stays in sight until the compiler is done, but its rows know columns by their places.
  if (has_new_passes)
    for (Row& row : page_.rows) row.actions.clear();
  if (has_new_passes || has_new_pipeline || has_new_options) {
    for (auto& [name, text] : texts_) text.second = false;
    is_page_old_ = true;
    if (has_stepped) {
      reveal(Cause::Rewrite);
    } else if (has_new_options || reveal_.cause != Cause::Rewrite) {
      reveal(Cause::Selection, has_new_options ? std::nullopt : reveal_.origin);
    }
  }
  if (options.declaration != view_state_.settings.columns.declaration) debugger_.reset();
  if (settings.inspector.tab != view_state_.settings.tab) cursor_.reset();
  if (assign(view_state_.settings, settings.inspector)) is_page_old_ = true;
  if (assign(view_state_.current_column, settings.layout.current_stage())) is_page_old_ = true;

  const bool has_new_files = assign(view_state_.files, tab_files(view_state_, workspace));
  if (has_new_files || has_new_pipeline) {
    hovered_subject_ = {};
    hovered_ = {};
  }
  if (assign(view_state_.subject, workspace.subject) || has_new_files || has_new_pipeline) {
    chosen_.reset();
    is_page_old_ = true;
  }
}

void Inspector::update(const Workspace& workspace, const Session& session) {
  const auto compilation = view_state_.pipeline ? view_state_.pipeline->compilation() : nullptr;
  update_view_state(workspace, session);
  is_session_busy_ = session.is_busy();
  bool drops_values = view_state_.pipeline && view_state_.pipeline->compilation() != compilation;
  if (comparison_.update(session)) {
    hottest_ = 0;
    debugger_.reset();
    drops_values = true;
    is_page_old_ = true;
  }
  const driver::LiveRun* run = session.stages_are_current() ? session.finished_run() : nullptr;
  const std::pair moment(session.input_count(), run != nullptr ? run->steps() : 0);
  if (probe_ && (assign(probed_input_and_step_, moment) || drops_values || run == nullptr))
    probe_.reset();
  if (!probe_ && run != nullptr) {
    probe_ = std::make_unique<Probe>(view_state_.pipeline->compilation());
    probed_input_and_step_ = moment;
    is_page_old_ = is_page_old_ || view_state_.settings.tab == InspectorTab::Values;
  }
  update_debugger();
}

void Inspector::update_debugger() {
  const bool is_wanted = view_state_.settings.tab == InspectorTab::Debug && view_state_.pipeline &&
                         comparison_.run(view_state_.current_stage()) != nullptr;
  if (!is_wanted) return debugger_.reset();
  const auto& code = (*view_state_.pipeline)[view_state_.current_stage()].code;
  if (debugger_ && &debugger_->code() == code.get()) return;
  const lir::DeclarationId only = code->module.find(view_state_.settings.columns.declaration);
  debugger_ = std::make_unique<inspect::Debugger>(
      code, comparison_.differential_run()->input(),
      only ? std::vector{only}
           : lir::outputs_in(code->module, view_state_.pipeline->compilation()->schema()));
  debugger_->go_to(0);
  is_debugger_moving_ = true;
}

bool Inspector::has_urgent_work() const {
  return (is_page_old_ && view_state_.settings.tab) || (probe_ && probe_->has_work()) ||
         (debugger_ && is_debugger_moving_);
}

std::optional<Milliseconds> Inspector::time_until_work() const {
  return has_urgent_work() ? Milliseconds(0) : comparison_.time_until_work();
}

void Inspector::work(const Workspace& workspace, const Session& session) {
  if (debugger_ && is_debugger_moving_) {
    is_debugger_moving_ = !debugger_->advance(Budget(kWorkPerStep));
    if (is_debugger_moving_) return;
    is_page_old_ = true;
    reveal(Cause::Debugger);
  } else if (is_page_old_ && view_state_.settings.tab) {
    is_page_old_ = false;
    try {
      page_ = make_page();
    } catch (const std::exception& error) {
      page_ = saying(fault_message(error.what()), Tone::Bad);
    }
    if (cursor_ >= page_.rows.size()) cursor_.reset();
    ++revision_;
  } else if (probe_ && probe_->has_work()) {
    is_page_old_ = probe_->work(*session.finished_run());
  } else if (comparison_.work(workspace)) {
    for (std::size_t stage = 0; stage < view_state_.pipeline->size(); ++stage)
      if (const auto* run = comparison_.run(stage)) hottest_ = std::max(hottest_, run->hottest);
    is_page_old_ = true;
    ++revision_;
  }
}

Page Inspector::make_page() {
  if (view_state_.bench) return mlir_page(view_state_, chosen());
  if (!view_state_.pipeline)
    return saying("There is nothing to inspect until the schema compiles.");
  const InspectorTab tab = view_state_.settings.tab.value_or(InspectorTab::History);
  if (tab == InspectorTab::Values && !probe_)
    return saying(is_session_busy_ ? "Working it out…" : "Values appear once the schema has run.");
  return page_of(tab, {view_state_, chosen(), comparison_, presses_}, probe_.get(),
                 debugger_.get());
}

const ColumnText& Inspector::text(std::size_t column) const {
  auto& [text, fits] = texts_[view_state_.pass_pipeline[column].name];
  if (!std::exchange(fits, true)) fill_column(text, view_state_.pass_pipeline[column], view_state_);
  return text;
}

Verdict Inspector::verdict() const {
  return view_state_.bench ? mlir_verdict(view_state_) : comparison_.verdict(view_state_);
}

bool Inspector::is_idle(std::size_t column) const {
  if (view_state_.bench)
    return std::ranges::count(view_state_.bench->steps(), mlir::kSteps.at(column)) == 0;
  const std::optional<std::size_t> stage = view_state_.stage_of(view_state_.pass_pipeline[column]);
  return stage && view_state_.pass_pipeline[column].is_pass() &&
         view_state_.pipeline->is_idle(*stage);
}

bool Inspector::is_shown(std::size_t column, const Layout& layout) const {
  const bool is_kept =
      column == layout.current_stage() || column == view_state_.pass_pipeline.last_lir();
  return !layout.columns()[column].folded &&
         (is_kept || !view_state_.settings.hides_idle || !is_idle(column));
}

void Inspector::press(const std::string& key) {
  presses_.add(key);
  is_page_old_ = true;
}

void Inspector::move_cursor(Motion motion) {
  if (page_.rows.empty()) return;
  constexpr std::size_t kRowsInPage = 10;
  const std::size_t last = page_.rows.size() - 1;
  const std::size_t at = cursor_.value_or(0);
  switch (motion) {
    case Motion::Up: cursor_ = at - std::min<std::size_t>(at, 1); break;
    case Motion::Down: cursor_ = cursor_ ? std::min(last, at + 1) : 0; break;
    case Motion::PageUp: cursor_ = at - std::min(at, kRowsInPage); break;
    case Motion::PageDown: cursor_ = std::min(last, at + kRowsInPage); break;
    case Motion::LineEnd:
    case Motion::TextEnd: cursor_ = last; break;
    default: cursor_ = 0;
  }
}

void Inspector::debug(DebugCommand command) {
  if (!debugger_) return;
  const std::uint64_t executed = debugger_->state().total_executed();
  switch (command) {
    case DebugCommand::Step: debugger_->go_to(executed + 1); break;
    case DebugCommand::Back:
      debugger_->go_to(executed - std::min<std::uint64_t>(executed, 1));
      break;
    case DebugCommand::FinishIteration: debugger_->finish_iteration(); break;
    case DebugCommand::FinishLoop: debugger_->finish_loop(); break;
    case DebugCommand::Restart: debugger_->go_to(0); break;
    case DebugCommand::ToSelection: {
      const std::size_t stage = view_state_.current_stage();
      const auto& lines = debugger_->code().listing().lines();
      auto line = std::ranges::find(lines, chosen().op.index, &ListingLine::subject);
      if (!chosen().op || line == lines.end())
        line = std::ranges::find_if(lines, [&](const ListingLine& each) {
          return each.subject != ListingLine::kNoSubject &&
                 chosen().provenance.of(each.source, lir::OpId(each.subject), stage) ==
                     inspect::Closeness::Same;
        });
      if (line == lines.end()) return;
      debugger_->run_to(lir::OpId(line->subject));
    }
  }
  // A short way is gone at once, so that no press of a quick series is lost.
  is_debugger_moving_ = true;
  debugger_->advance(Budget(kWorkPerStep));
}

}  // namespace kumiko::ui
