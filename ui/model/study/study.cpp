#include "ui/model/study/study.hpp"

#include <algorithm>

#include "core/mlir/workbench.hpp"
#include "ui/model/study/mlir_study.hpp"

namespace kumiko::ui {
namespace {

TabFiles tab_files(const Scene& scene, const Workspace& workspace) {
  TabFiles files(workspace.schemas.size());
  if (scene.sources() == nullptr) return files;
  const SourceSet& sources = *scene.sources();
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

/// Gives whether that changed it.
template <class Kind>
bool assign(Kind& known, const Kind& now) {
  if (known == now) return false;
  known = now;
  return true;
}

}  // namespace

void Study::update_scene(const Workspace& workspace, const Session& session) {
  const Settings& settings = workspace.settings;
  const ColumnOptions& options = settings.study.columns;
  const bool has_stepped = options.stepping && options.stepping != scene_.view.columns.stepping;
  const bool has_new_options = options != scene_.view.columns;
  // What the other language last gave does not fit these columns.
  const bool is_mlir = settings.recipe.is_mlir();
  bool has_new_pipeline = assign(scene_.pipeline, {is_mlir ? nullptr : session.pipeline()});
  if (assign(scene_.bench, {is_mlir ? session.bench() : nullptr})) has_new_pipeline = true;
  if (assign(scene_.mlir_trial, session.mlir_trial())) is_page_old_ = true;
  const bool has_new_recipe = assign(scene_.recipe, settings.recipe);
  // The page stays in sight until the compiler is done, but its rows know columns by their places.
  if (has_new_recipe)
    for (Row& row : page_.rows) row.actions.clear();
  if (has_new_recipe || has_new_pipeline || has_new_options) {
    for (auto& [name, text] : texts_) text.second = false;
    is_page_old_ = true;
    if (has_stepped) {
      reveal(Cause::Rewrite);
    } else if (has_new_options || reveal_.cause != Cause::Rewrite) {
      reveal(Cause::Selection, has_new_options ? std::nullopt : reveal_.origin);
    }
  }
  if (options.declaration != scene_.view.columns.declaration) debugger_.reset();
  if (settings.study.inspector != scene_.view.inspector) cursor_.reset();
  if (assign(scene_.view, settings.study)) is_page_old_ = true;
  if (assign(scene_.current_column, settings.layout.current_stage())) is_page_old_ = true;

  const bool has_new_files = assign(scene_.files, tab_files(scene_, workspace));
  if (has_new_files || has_new_pipeline) {
    hovered_subject_ = {};
    hovered_ = {};
  }
  if (assign(scene_.subject, workspace.subject) || has_new_files || has_new_pipeline) {
    chosen_.reset();
    is_page_old_ = true;
  }
}

void Study::update(const Workspace& workspace, const Session& session) {
  const auto compilation = scene_.pipeline ? scene_.pipeline->compilation() : nullptr;
  update_scene(workspace, session);
  is_session_busy_ = session.is_busy();
  bool drops_values = scene_.pipeline && scene_.pipeline->compilation() != compilation;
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
    probe_ = std::make_unique<Probe>(scene_.pipeline->compilation());
    probed_input_and_step_ = moment;
    is_page_old_ = is_page_old_ || scene_.view.inspector == InspectorTab::Values;
  }
  update_debugger();
}

void Study::update_debugger() {
  const bool is_wanted = scene_.view.inspector == InspectorTab::Debug && scene_.pipeline &&
                         comparison_.run(scene_.current_stage()) != nullptr;
  if (!is_wanted) return debugger_.reset();
  const auto& code = (*scene_.pipeline)[scene_.current_stage()].code;
  if (debugger_ && &debugger_->code() == code.get()) return;
  const lir::DeclarationId only = code->module.find(scene_.view.columns.declaration);
  debugger_ = std::make_unique<inspect::Debugger>(
      code, comparison_.trial()->input(),
      only ? std::vector{only}
           : lir::outputs_in(code->module, scene_.pipeline->compilation()->schema()));
  debugger_->go_to(0);
  is_debugger_moving_ = true;
}

bool Study::has_urgent_work() const {
  return (is_page_old_ && scene_.view.inspector) || (probe_ && probe_->has_work()) ||
         (debugger_ && is_debugger_moving_);
}

std::optional<Milliseconds> Study::time_until_work() const {
  return has_urgent_work() ? Milliseconds(0) : comparison_.time_until_work();
}

void Study::work(const Workspace& workspace, const Session& session) {
  if (debugger_ && is_debugger_moving_) {
    is_debugger_moving_ = !debugger_->advance(Budget(kWorkPerStep));
    if (is_debugger_moving_) return;
    is_page_old_ = true;
    reveal(Cause::Debugger);
  } else if (is_page_old_ && scene_.view.inspector) {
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
    for (std::size_t stage = 0; stage < scene_.pipeline->size(); ++stage)
      if (const auto* run = comparison_.run(stage)) hottest_ = std::max(hottest_, run->hottest);
    is_page_old_ = true;
    ++revision_;
  }
}

Page Study::make_page() {
  if (scene_.bench) return mlir_page(scene_, chosen());
  if (!scene_.pipeline) return saying("There is nothing to inspect until the schema compiles.");
  const PageSources sources{scene_, chosen(), comparison_, presses_};
  switch (scene_.view.inspector.value_or(InspectorTab::History)) {
    case InspectorTab::History: return history_page(sources);
    case InspectorTab::Remarks: return remarks_page(sources);
    case InspectorTab::Cost: return cost_page(sources);
    case InspectorTab::Debug: return debug_page(sources, debugger_.get());
    case InspectorTab::Graph: return graph_page(sources);
    case InspectorTab::Values: break;
  }
  if (probe_) return values_page(sources, *probe_);
  return saying(is_session_busy_ ? "Working it out…" : "Values appear once the schema has run.");
}

const ColumnText& Study::text(std::size_t column) const {
  auto& [text, fits] = texts_[scene_.recipe[column].name];
  if (!std::exchange(fits, true)) fill_column(text, scene_.recipe[column], scene_);
  return text;
}

Verdict Study::verdict() const {
  return scene_.bench ? mlir_verdict(scene_) : comparison_.verdict(scene_);
}

bool Study::is_idle(std::size_t column) const {
  if (scene_.bench) return std::ranges::count(scene_.bench->steps(), mlir::kSteps.at(column)) == 0;
  const std::optional<std::size_t> stage = scene_.stage_of(scene_.recipe[column]);
  return stage && scene_.recipe[column].is_pass() && scene_.pipeline->is_idle(*stage);
}

bool Study::is_shown(std::size_t column, const Layout& layout) const {
  const bool is_kept = column == layout.current_stage() || column == scene_.recipe.last_lir();
  return !layout.columns()[column].folded &&
         (is_kept || !scene_.view.hides_idle || !is_idle(column));
}

void Study::press(const std::string& key) {
  presses_.add(key);
  is_page_old_ = true;
}

void Study::move_cursor(Motion motion) {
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

void Study::debug(DebugCommand command) {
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
      const std::size_t stage = scene_.current_stage();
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
