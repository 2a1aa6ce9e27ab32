#include "ui/model/commands/dialog.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"
#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {

OpenDialog::OpenDialog(std::shared_ptr<const Dialog> dialog) : dialog_(std::move(dialog)) {
  filter("");
}

const Choice& OpenDialog::item(std::size_t index) const {
  return index < shown_.size() ? dialog_->choices[shown_[index]]
                               : dialog_->buttons.at(index - shown_.size());
}

void OpenDialog::filter(std::string_view text) {
  const std::string wanted = dialog_->field == Dialog::Field::Filter ? lower_case(text) : "";
  shown_.clear();
  for (std::size_t i = 0; i < dialog_->choices.size(); ++i) {
    const Choice& choice = dialog_->choices[i];
    const bool matches = lower_case(choice.label).find(wanted) != std::string::npos;
    if (wanted.empty() || (matches && !choice.actions.empty())) shown_.push_back(i);
  }
  highlighted_.reset();
  if (!dialog_->buttons.empty()) highlighted_ = shown_.size();
  if (dialog_->field != Dialog::Field::Filter) return;
  move_highlight(true);
  // A whole name means that choice, even if it is also a part of an earlier one's.
  const auto named = std::ranges::find_if(
      shown_, [&](std::size_t i) { return lower_case(dialog_->choices[i].label) == wanted; });
  if (!wanted.empty() && named != shown_.end())
    highlighted_ = static_cast<std::size_t>(named - shown_.begin());
}

void OpenDialog::move_highlight(bool forwards) {
  const std::size_t count = item_count();
  std::size_t index = highlighted_.value_or(forwards ? count - 1 : 0);
  for (std::size_t tried = 0; tried < count; ++tried) {
    index = (index + (forwards ? 1 : count - 1)) % count;
    if (item(index).actions.empty()) continue;
    highlighted_ = index;
    return;
  }
}

}  // namespace kumiko::ui
