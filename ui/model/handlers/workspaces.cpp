// Saving the workspace, and going from one to another. Opening something never overwrites work:
// it starts a new workspace, and the old one stays in the library.

#include <fmt/format.h>

#include "ui/model/examples.hpp"
#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::restore() {
  const std::optional<std::string> id = library_.last_used();
  if (id) handle(OpenRecent{*id});
  if (opening_count_ > 0) return;
  const std::optional<Banner> why_not = banner_;
  open_new(open_example(0));
  banner_ = why_not;
}

void Playground::save() {
  save_due_.reset();
  try {
    library_.save(workspace_);
    storage_failure_.clear();
  } catch (const StorageError& error) {
    storage_failure_ = fmt::format("Your work is not being saved: {}.", error.what());
  }
}

void Playground::leave() {
  if (save_due_) save();
  library_.release();
}

void Playground::come_back() {
  if (library_.resume()) save();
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
  if (const auto& large = workspace_.large_input; large && !large->file)
    requests_.emplace_back(FetchLargeInput{large->key});
}

/// Saves the workspace for the last time before another takes its place. A browser has little room
/// for records, so a long input goes where the large ones do.
void Playground::put_away() {
  constexpr std::size_t kLongestInRecord = std::size_t{256} << 10U;
  if (save_due_) save();
  if (host_.has_files || !workspace_.is_work || !library_.holds_record() ||
      workspace_.large_input || workspace_.input.document.text().size() <= kLongestInRecord)
    return;
  Workspace resting = workspace_;
  resting.large_input = {resting.input.name, resting.input_source(), "", "",
                         resting.input.is_changed()};
  resting.input = Workspace::blank().input;
  try {
    library_.save(resting);
  } catch (const StorageError&) {
    save();  // It says why.
  }
}

void Playground::open_new(Workspace workspace) {
  put_away();
  const std::string previous = workspace_.is_work ? library_.open_id() : "";
  library_.open_new();
  show(std::move(workspace));
  save();
  offer_way_back(previous);
}

/// Goes on in a new record, before something is replaced that undo alone would not keep for long.
void Playground::keep_copy() {
  workspace_.is_work = true;
  save();
  put_away();
  const std::string previous = library_.open_id();
  library_.open_new();
  save_due_ = Player::Clock::now();
  offer_way_back(previous);
}

void Playground::offer_way_back(const std::string& id) {
  if (id.empty()) return;
  banner_ = {"Your earlier work is kept in the File menu.", false,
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

void Playground::handle(const OpenLink& action) { open_workspace(action.workspace, "The link"); }

void Playground::handle(const OpenRecent& action) {
  if (action.id == library_.open_id()) return;
  try {
    Workspace workspace = library_.read(action.id);
    const bool was_unfinished = library_.was_unfinished(action.id);
    put_away();
    library_.open(action.id, workspace);
    show(std::move(workspace));
    if (was_unfinished) session_.stop();
  } catch (const FormatError& error) {
    handle(ShowFailure{fmt::format("The saved workspace {}.", error.what())});
  }
}

void Playground::handle(const DeleteRecent& action) {
  if (action.is_confirmed) {
    library_.remove(action.id);
    if (!storage_failure_.empty()) save();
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

void Playground::handle(const LargeInputFetched& action) {
  std::optional<LargeInput>& large = workspace_.large_input;
  if (!large || large->file || large->key != action.key) return;
  if (!action.source) {
    handle(ShowFailure{fmt::format(
        "`{}` was not saved in time, or has been cleared away. Open it again.", large->name)});
    large.reset();
  } else if (action.source->text.size() < LargeInput::kSmallest) {
    const bool is_only_copy = large->is_only_copy;
    workspace_.set_input(action.source);
    if (is_only_copy) workspace_.input.origin = 0;
  } else {
    large->file = action.source;
  }
}

void Playground::request_close() {
  is_closed_ = !workspace_.has_changed_files() && !library_.has_unsaved_work();
  if (is_closed_) return;
  handle(ask({.title = "Save your changes?",
              .message = storage_failure_.empty()
                             ? "If you do not, they are kept only in Kumiko's own File menu."
                             : "If you do not, they are lost.",
              .buttons = {{"Save", {FileCommand::SaveAndClose}},
                          cancel_button(),
                          {"Don't save", {FileCommand::ConfirmClose}}}}));
}

void Playground::handle(FileCommand command) {
  const bool needs_input = command == FileCommand::Export || command == FileCommand::Share;
  if (needs_input && !workspace_.input_source())
    return handle(ShowNotice{"The input is still loading"});
  switch (command) {
    case FileCommand::New: return open_new(Workspace::blank());
    case FileCommand::Open: requests_.emplace_back(ChooseFiles{}); return;
    case FileCommand::Save:
    case FileCommand::SaveAs:
    case FileCommand::SaveAndClose:
      if (!host_.has_files) {
        save();
        if (storage_failure_.empty()) notice_ = "Saved in this browser, as every change is";
        return;
      }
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
    case FileCommand::RequestClose: return request_close();
    case FileCommand::ConfirmClose: is_closed_ = true;
  }
}

}  // namespace kumiko::ui
