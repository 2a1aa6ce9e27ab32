#include "ui/model/editor/history.hpp"

#include <utility>

namespace kumiko::ui {
namespace {

std::size_t bytes_of(const Edit& edit) { return edit.removed.size() + edit.inserted.size(); }

/// Adds `next` to `run` if it carries on where the run stopped. Typing is undone word by word.
bool extend_run(Edit& run, const Edit& next) {
  if (run.kind != next.kind) return false;
  if (next.kind == Edit::Kind::Typing) {
    const bool follows = next.removed.empty() && next.offset == run.offset + run.inserted.size();
    const bool ends_word = next.inserted.starts_with(' ') && !run.inserted.ends_with(' ');
    if (!follows || ends_word) return false;
    run.inserted += next.inserted;
  } else if (next.kind == Edit::Kind::Erasing && next.offset == run.offset) {
    run.removed += next.removed;
  } else if (next.kind == Edit::Kind::Erasing && next.offset + next.removed.size() == run.offset) {
    run.removed.insert(0, next.removed);
    run.offset = next.offset;
  } else {
    return false;
  }
  run.after = next.after;
  return true;
}

}  // namespace

void History::record(Edit edit) {
  while (edits_.size() > applied_) {
    bytes_ -= bytes_of(edits_.back());
    edits_.pop_back();
  }
  bytes_ += bytes_of(edit);
  if (!run_is_open_ || !extend_run(edits_.back(), edit)) edits_.push_back(std::move(edit));
  while (bytes_ > byte_limit_ && edits_.size() > 1) {
    bytes_ -= bytes_of(edits_.front());
    edits_.pop_front();
  }
  applied_ = edits_.size();
  run_is_open_ = true;
}

const Edit* History::next_undo() const { return applied_ > 0 ? &edits_[applied_ - 1] : nullptr; }

const Edit* History::next_redo() const {
  return applied_ < edits_.size() ? &edits_[applied_] : nullptr;
}

void History::step_back() {
  --applied_;
  end_run();
}

void History::step_forward() {
  ++applied_;
  end_run();
}

}  // namespace kumiko::ui
