#include "ui/model/controllers/saving.hpp"

#include <algorithm>
#include <utility>

namespace kumiko::ui {

void SavingController::save() {
  save_due_.reset();
  library_.save(workspace_, std::exchange(last_change_, Library::Change::Other));
}

void SavingController::save_after_pause() {
  constexpr std::chrono::milliseconds kPause{300};
  if (!save_due_) save_due_ = Clock::now() + kPause;
}

std::optional<Milliseconds> SavingController::time_until_save() const {
  if (!save_due_) return std::nullopt;
  return std::max(Milliseconds(0), Milliseconds(*save_due_ - Clock::now()));
}

void SavingController::flush() {
  save_if_pending();
  library_.complete_journals();
  library_.flush();
}

void SavingController::keep_copy() {
  workspace_.is_work = true;
  save();
  library_.keep();
  offer_way_back(library_.close());
  save_soon();
}

/// It does not say that the work is saved, which is not known yet. If that fails, a warning does.
void SavingController::offer_way_back(const std::string& id) {
  outbox_.show_banner({host_.embedded_panes ? "Your edits were set aside."
                                            : "Your earlier work is listed in the File menu.",
                       false, Choice{"Go back", {OpenRecent{id}}}});
}

void SavingController::save_and_confirm() {
  workspace_.is_work = true;
  save();
  library_.keep();
  wants_save_notice_ = true;
}

bool SavingController::take_confirmation_request() {
  return !library_.is_waiting() && std::exchange(wants_save_notice_, false);
}

}  // namespace kumiko::ui
