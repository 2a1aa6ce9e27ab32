#include "ui/model/view/save_status.hpp"

#include <fmt/format.h>

namespace kumiko::ui {
namespace {

bool is_persistent(const PlaygroundState& model) {
  return model.host().storage->persistence() == Persistence::Granted;
}

}  // namespace

std::vector<Banner> storage_warnings(const PlaygroundState& model) {
  const Library& library = model.library();
  const std::string way_out = model.host().has_files ? "Save to a file" : "Download it";
  std::vector<Banner> warnings;
  if (const Draft* draft = library.failed_draft(); draft && library.is_open(draft->handle)) {
    warnings.push_back({fmt::format("Your work is not being saved: {}.", draft->failure), true,
                        Choice{way_out, {FileCommand::Export}}});
  } else if (draft) {
    warnings.push_back({fmt::format("Your earlier work “{}” is not saved: {}.",
                                    draft->record.summary.title, draft->failure),
                        true, Choice{way_out, {OpenRecent{draft->handle}, FileCommand::Export}}});
  } else if (!library.read_failure().empty() && !library.is_starting()) {
    warnings.push_back({fmt::format("Saved work cannot be read: {}.", library.read_failure()), true,
                        Choice{"Try again", {FileCommand::RetryStorage}}});
  }
  if (model.has_unreadable_input())
    warnings.push_back({model.workspace().large_input->problem, true,
                        Choice{"Try again", {FileCommand::RetryStorage}}});
  if (library.state() == Library::State::Outdated && model.workspace().is_work)
    warnings.push_back(
        {fmt::format("Another {} has changed this workspace. If you edit it here, both are kept.",
                     model.host().has_files ? "window" : "tab"),
         false, Choice{"Show the latest", {OpenRecent{library.open_id()}}}});
  return warnings;
}

std::string save_label(const PlaygroundState& model) {
  if (model.host().has_files || !model.workspace().is_work) return "";
  switch (model.save_state()) {
    case Library::State::Saving: return "Saving…";
    case Library::State::Failed: return "Not saved";
    case Library::State::Outdated: return "Changed in another tab";
    case Library::State::Saved: break;
  }
  if (model.library().is_open_elsewhere()) return "Open in another tab";
  if (model.has_unreadable_input()) return "";
  return is_persistent(model) ? "Saved" : "Saved, but the browser may clear it";
}

std::string save_notice(const PlaygroundState& model) {
  const Library& library = model.library();
  if (!library.failure().empty() || model.save_state() != Library::State::Saved)
    return "Not saved. Download the workspace from the File menu";
  if (library.failed_draft() != nullptr) return "Earlier work is not saved, though this is";
  if (model.has_unreadable_input()) return "The schema is saved, but its input could not be read";
  return is_persistent(model) ? "Saved in this browser"
                              : "Saved in this browser, which may clear it";
}

Dialog storage_dialog(const PlaygroundState& model) {
  constexpr std::array kAnswers{
      "The browser has not agreed to keep your work for good.",
      "The browser has agreed to keep your work until you clear this site's data.",
      "The browser has declined to keep your work for good."};
  const Persistence persistence = model.host().storage->persistence();
  return {
      .title = "Where your work is",
      .message = fmt::format(
          "Each change is saved in this browser, and nowhere else. {}{} Download a workspace "
          "that matters.",
          kAnswers.at(static_cast<std::size_t>(persistence)),
          persistence == Persistence::Granted ? ""
                                              : " Your work may be cleared when a private window "
                                                "closes, when the disk is nearly full, "
                                                "or in Safari after seven days without a visit."),
      .buttons = {{"Download workspace", {FileCommand::Export}}, cancel_button("Close")}};
}

}  // namespace kumiko::ui
