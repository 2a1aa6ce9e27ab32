#include "ui/model/study/pages.hpp"

#include "core/inspect/diff.hpp"

namespace kumiko::ui {

std::string spoken(const Row& row) {
  std::string text;
  const auto add = [&](const std::string& part) {
    if (!part.empty()) text += (text.empty() ? "" : ": ") + part;
  };
  add(row.label);
  add(row.text);
  add(row.value);
  for (const auto& bar : row.bars) add(bar.second);
  std::erase(text, '`');
  return text;
}

Actions PageSources::show_op(std::size_t stage, lir::OpId op, std::string reg) const {
  Actions actions{Select{OpSubject{stage_name(pipeline(), stage), op.index, std::move(reg)}}};
  if (const auto column = scene.column_of(stage)) actions.emplace_back(ShowStage{*column});
  return actions;
}

std::string PageSources::op_text(std::size_t stage, lir::OpId op) const {
  const Listing& listing = pipeline()[stage].code->listing();
  const auto line = std::ranges::find(listing.lines(), op.index, &ListingLine::subject);
  if (line == listing.lines().end()) return "";
  const std::string_view text =
      inspect::trimmed(listing.line(static_cast<std::size_t>(line - listing.lines().begin())));
  return std::string(text.substr(0, text.rfind(" :: ")));
}

}  // namespace kumiko::ui
