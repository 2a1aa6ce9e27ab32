// Going from one workspace to another. Opening something never overwrites work:
// it starts a new workspace, and the old one stays in the library.

#include <fmt/format.h>

#include "ui/model/examples.hpp"
#include "ui/model/playground.hpp"
#include "ui/model/save_status.hpp"

namespace kumiko::ui {

void Playground::restore() {
  if (const std::optional<std::string> id = library_->last_used()) open_recent(*id, false);
  if (opening_count_ > 0) return;
  // The example is not saved until it is changed, so a reload tries again what could not be read.
  const std::optional<Banner> why_not = banner_;
  show(open_example(0));
  banner_ = why_not;
}

void Playground::show(Workspace workspace) {
  workspace_ = std::move(workspace);
  ++opening_count_;
  session_ = Session(host_.loader);
  study_ = {};
  study_.update(workspace_, session_);
  player_.pause();
  close_find_bar();
  note_revisions();
  chore_.reset();
  completion_.reset();
  tip_.reset();
  banner_.reset();
  dialog_.reset();
  focus_ = shown_schema();
  follow_language();
  wanted_id_.reset();
  fetch_input();
}

void Playground::open_new(Workspace workspace) {
  if (save_due_) save();
  const bool was_work = workspace_.is_work;
  const std::string previous = library_->close();
  show(std::move(workspace));
  save();
  if (was_work) offer_way_back(previous);
}

/// Goes on in a new record, before something is replaced that undo alone would not keep for long.
void Playground::keep_copy() {
  workspace_.is_work = true;
  save();
  library_->keep();
  offer_way_back(library_->close());
  save_due_ = Player::Clock::now();
}

/// It does not say that the work is saved, which is not known yet. If that fails, a warning does.
void Playground::offer_way_back(const std::string& id) {
  banner_ = {"Your earlier work is listed in the File menu.", false,
             Choice{"Go back", {OpenRecent{id}}}};
}

void Playground::handle(const OpenExample& action) {
  const auto opener = std::make_shared<ExampleOpener>(action.index);
  start({"Opening…", [opener](Playground& model, Budget& budget, double& progress) {
           const bool is_done = opener->advance(budget);
           progress = opener->progress();
           if (is_done) model.open_new(opener->take());
           return is_done;
         }});
}

void Playground::handle(const OpenLink& action) {
  const std::uint64_t before = opening_count_;
  open_workspace(action.workspace, "The link");
  link_opening_ = opening_count_;
  if (opening_count_ == before) forget_link();
}

void Playground::handle(const OpenRecent& action) {
  if (library_->is_draft(action.id)) return open_recent(action.id, true);
  // Another tab may have changed it since it was listed.
  wanted_id_ = action.id;
  library_->refresh();
}

void Playground::open_recent(const std::string& id, bool is_chosen) {
  if (save_due_) save();
  if (library_->is_open(id)) return;
  try {
    Workspace workspace = library_->read(id);
    const bool was_unfinished = library_->was_unfinished(id);
    library_->open(id);
    show(std::move(workspace));
    if (is_chosen) library_->mark_as_used(workspace_);
    if (was_unfinished) session_.stop();
  } catch (const FormatError& error) {
    handle(ShowFailure{fmt::format("The saved workspace {}.", error.what())});
  }
}

void Playground::handle(const DeleteRecent& action) {
  if (action.is_confirmed) {
    library_->remove(action.id);
    return handle(OpenMenu{Menu::File});
  }
  handle(ask(
      {.title = "Delete this workspace?",
       .message = fmt::format("“{}” will be gone for good.", action.title),
       .buttons = {cancel_button("Keep it"), {"Delete", {DeleteRecent{action.id, "", true}}}}}));
}

void Playground::handle(const NameWorkspace& action) {
  if (!action.takes_field) {
    return handle(ask({.title = "Name this workspace",
                       .buttons = {{"Rename", {NameWorkspace{true}}}, cancel_button()},
                       .field = Dialog::Field::Entry,
                       .field_text = settings().title}));
  }
  if (document(kDialogField).text().empty()) return;
  workspace_.settings.title = document(kDialogField).text();
  workspace_.is_work = true;
}

void Playground::request_close() {
  flush();
  is_closed_ = !workspace_.has_changed_files() && !library_->has_unsaved_work();
  if (is_closed_) return;
  for (const Library::Entry& entry : library_->entries()) {
    if (entry.is_saved || !entry.summary.is_work) continue;
    return handle(ask({.title = "Earlier work is not saved",
                       .message = fmt::format("“{}” will be lost.", entry.summary.title),
                       .buttons = {{"Go back to it", {OpenRecent{entry.id}}},
                                   cancel_button(),
                                   {"Close anyway", {FileCommand::ConfirmClose}}}}));
  }
  handle(ask({.title = "Save your changes?",
              .message = library_->has_unsaved_work()
                             ? "If you do not, they are lost."
                             : "If you do not, they are kept only in Kumiko's own File menu.",
              .buttons = {{"Save", {FileCommand::SaveAndClose}},
                          cancel_button(),
                          {"Don't save", {FileCommand::ConfirmClose}}}}));
}

void Playground::handle(FileCommand command) {
  const bool needs_input = command == FileCommand::Export || command == FileCommand::Share;
  if (needs_input && !workspace_.input_source())
    return handle(ShowNotice{
        has_unreadable_input() ? "The input could not be read. Remove it, or take the schema alone"
                               : "The input is still loading"});
  switch (command) {
    case FileCommand::New: return open_new(Workspace::blank());
    case FileCommand::Open: requests_.emplace_back(ChooseFiles{}); return;
    case FileCommand::Save:
    case FileCommand::SaveAs:
    case FileCommand::SaveAndClose:
      if (!host_.has_files) return save_and_say_so();
      requests_.emplace_back(
          SaveFiles{command == FileCommand::SaveAs, command == FileCommand::SaveAndClose});
      return;
    case FileCommand::Export:
      requests_.emplace_back(
          OfferFile{file_name(settings().title, ".kumiko"), write_workspace(workspace_)});
      return;
    case FileCommand::Share: requests_.emplace_back(CopyLink{write_workspace(workspace_)}); return;
    case FileCommand::InferInputBlock: return infer_input_block();
    case FileCommand::MakeSampleInput: return make_sample_input();
    case FileCommand::RemoveLargeInput:
      if (workspace_.large_input && workspace_.large_input->is_only_copy) keep_copy();
      workspace_.large_input.reset();
      return text_changed(false);
    case FileCommand::RetryStorage:
      if (has_unreadable_input()) fetch_input();
      return library_->flush();
    case FileCommand::ExplainStorage: return handle(ask(storage_dialog(*this)));
    case FileCommand::RequestClose: return request_close();
    case FileCommand::ConfirmClose: is_closed_ = true;
  }
}

}  // namespace kumiko::ui
