#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/inspect/debugger.hpp"
#include "ui/model/inspector/comparison.hpp"
#include "ui/model/inspector/page.hpp"
#include "ui/model/inspector/probe.hpp"
#include "ui/model/inspector/view_state.hpp"

// Each tab of the inspector is a function that makes a page. docs/adding-an-inspector-tab.md shows
// how to add one.

namespace kumiko::ui {

/// How often each row that opens, or shows more, has been pressed.
class Presses {
 public:
  void add(const std::string& key) { ++counts_[key]; }
  [[nodiscard]] bool is_open(const std::string& key, bool at_first) const {
    return (count(key) % 2 == 1) != at_first;
  }
  /// Each press of a list's last row makes it longer.
  [[nodiscard]] std::size_t length(const std::string& key, std::size_t at_first) const {
    return at_first * (1 + (3 * count(key + " more")));
  }
  static Row more(const std::string& key, std::string text, std::size_t depth = 0) {
    return {.depth = depth,
            .text = std::move(text),
            .tone = Tone::Muted,
            .actions = {PressRow{key + " more"}}};
  }

 private:
  [[nodiscard]] std::size_t count(const std::string& key) const {
    const auto found = counts_.find(key);
    return found == counts_.end() ? 0 : found->second;
  }

  std::map<std::string, std::size_t> counts_;
};

/// What a page is made from. The view state has a pipeline.
struct PageSources {
  const ViewState& view_state;
  const ResolvedSubject& chosen;
  const Comparison& comparison;
  const Presses& presses;

  [[nodiscard]] const inspect::Pipeline& pipeline() const { return *view_state.pipeline; }
  /// Selects an instruction, and opens the column of a stage.
  [[nodiscard]] Actions show_op(std::size_t stage, lir::OpId op, std::string reg = "") const;
  /// An instruction's text, without its type.
  [[nodiscard]] std::string op_text(std::size_t stage, lir::OpId op) const;
};

// Each is in a file of its own.
Page history_page(const PageSources& sources);
Page remarks_page(const PageSources& sources);
Page values_page(const PageSources& sources, Probe& probe);
Page cost_page(const PageSources& sources);
/// The debugger is null if the current stage cannot be run.
Page debug_page(const PageSources& sources, const inspect::Debugger* debugger);
Page graph_page(const PageSources& sources);

/// Makes the page of a tab. Only the Values tab needs a probe.
inline Page page_of(InspectorTab tab, const PageSources& sources, Probe* probe,
                    const inspect::Debugger* debugger) {
  switch (tab) {
    case InspectorTab::History: return history_page(sources);
    case InspectorTab::Remarks: return remarks_page(sources);
    case InspectorTab::Values: return values_page(sources, *probe);
    case InspectorTab::Cost: return cost_page(sources);
    case InspectorTab::Debug: return debug_page(sources, debugger);
    case InspectorTab::Graph: return graph_page(sources);
  }
  return {};
}

/// The buttons of the Debug tab.
std::vector<Choice> debug_buttons();
/// Gives each node of the page's graph its row, or drops a graph that is too large to draw.
void add_graph_rows(Page& page, const TabFiles& files,
                    const std::function<bool(const Span&)>& is_selected);

/// Adds a remark, which opens to its cause and to the rewrite itself.
void add_remark(Page& page, const PageSources& sources, std::size_t stage, std::size_t index,
                std::size_t depth, std::string label = "");

}  // namespace kumiko::ui
