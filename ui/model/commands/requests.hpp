#pragma once

#include <functional>
#include <string>
#include <variant>

// A request is something that the model asks its platform to do.

namespace kumiko::ui {

struct CopyText {
  std::string text;
};
/// A download in the browser; on the desktop, a file whose place is asked for.
struct OfferFile {
  std::string name;
  std::string text;
};
/// Answered with `PasteText`.
struct ReadClipboard {};
/// Answered with `OpenFiles`.
struct ChooseFiles {};
/// On the desktop. Answered with `FileSaved` for each file.
struct SaveFiles {
  bool asks_for_place = false;
  bool then_closes = false;
};
/// In the browser: puts a link to this workspace on the clipboard.
struct CopyLink {
  std::string workspace;
};
/// In the browser: copies an `<iframe>` that shows these panes of the workspace.
struct CopyFrame {
  std::string workspace;
  std::string panes;
};
/// In a frame: opens the workspace in a tab of its own.
struct OpenTab {
  std::string workspace;
};
/// In the browser: takes the link that was opened out of the address.
struct ForgetLink {};
/// The answer to one of the platform's own dialogs.
struct Answered {
  std::function<void()> proceed;
};

using Request = std::variant<CopyText, ReadClipboard, OfferFile, ChooseFiles, SaveFiles, CopyLink,
                             CopyFrame, OpenTab, ForgetLink, Answered>;

}  // namespace kumiko::ui
