// Handing the workspace to the library, and following what storage answers.

#include <fmt/format.h>

#include "ui/model/menus.hpp"
#include "ui/model/playground.hpp"
#include "ui/model/save_status.hpp"

namespace kumiko::ui {

void Playground::save() {
  save_due_.reset();
  library_->save(workspace_, std::exchange(last_change_, Library::Change::Other));
}

void Playground::flush() {
  if (save_due_) save();
  library_->complete_journals();
  library_->flush();
  follow_library();
}

void Playground::leave() {
  if (save_due_) save();
  library_->suspend();
}

void Playground::come_back() {
  library_->resume();
  follow_library();
}

/// The answer is given once the database has committed or refused.
void Playground::save_and_say_so() {
  workspace_.is_work = true;
  save();
  library_->keep();
  wants_save_notice_ = true;
}

void Playground::follow_library() {
  if (library_->is_starting()) return;
  // If the database could not be read at first, the work is opened when it can be.
  if (!has_restored_ && (opening_count_ == 0 || library_->has_read_database())) {
    has_restored_ = library_->has_read_database();
    if (!library_->has_open_workspace() && !workspace_.is_work) restore();
    library_->remove_leftovers();
  }
  if (!library_->is_waiting()) {
    if (const std::optional<std::string> id = std::exchange(wanted_id_, std::nullopt))
      open_recent(*id, true);
    if (std::exchange(wants_save_notice_, false)) notice_ = save_notice(*this);
  }
  for (Library::FetchedInput& fetched : library_->take_fetched_inputs())
    take_input(std::move(fetched));
  if (const std::string reason = library_->take_refusal(); !reason.empty()) {
    dialog_.reset();
    handle(ShowFailure{fmt::format("The workspace was not deleted: {}.", reason)});
  }
  update_listing_menu();

  // A reload would open the link again, so it stays in the address only while nothing else has it.
  if (link_opening_ && (*link_opening_ != opening_count_ || !library_->has_unsaved_work()))
    forget_link();
}

void Playground::forget_link() {
  if (std::exchange(link_opening_, std::nullopt)) requests_.emplace_back(ForgetLink{});
}

/// Another tab may have saved something since the menu's list was read.
void Playground::update_listing_menu() {
  if (!dialog_ || !listing_menu_) return;
  std::vector<Library::Entry> entries = library_->entries();
  if (entries == listed_entries_) return;
  listed_entries_ = std::move(entries);
  dialog_.emplace(ask(menu_for(*listing_menu_, *this)).dialog);
  dialog_->filter(document(kDialogField).text());
}

void Playground::fetch_input() {
  std::optional<LargeInput>& large = workspace_.large_input;
  if (!large || large->file) return;
  large->problem.clear();
  library_->fetch_input(large->key);
}

/// Without its text, the workspace goes on referring to the input, so that saving cannot drop it.
void Playground::take_input(Library::FetchedInput fetched) {
  std::optional<LargeInput>& large = workspace_.large_input;
  if (!large || large->file || large->key != fetched.key) return;
  if (fetched.text) {
    workspace_.take_fetched_input(std::move(*fetched.text));
    known_input_revision_ = workspace_.input.document.buffer().revision();
    save();  // With the text, the library can store the input again if it should go.
  } else if (fetched.failure.empty()) {
    large->problem = fmt::format(
        "`{}` was not saved in time, or has been cleared away. Open it again.", large->name);
  } else {
    large->problem = fmt::format("`{}` could not be read: {}. Its saved copy is left as it is.",
                                 large->name, fetched.failure);
  }
}

void Playground::handle(const StorageAnswered& /*action*/) {}

}  // namespace kumiko::ui
