#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ui/model/view/playground_state.hpp"

namespace kumiko::ui {

/// The playground is the whole application without a window. It owns the controllers, hands each
/// action to the one that handles it, and shares out the time for work. Panels only read it.
class Playground : public PlaygroundState {
 public:
  /// Without a workspace, it goes on with the last one, or else opens the first example. In
  /// a browser that happens later, once the library is no longer starting.
  explicit Playground(Host host, std::optional<Workspace> workspace = std::nullopt);

  void apply(const Action& action);
  /// Returns whether the key was ours. If not, the platform should have it.
  bool press(const KeyPress& press);
  std::vector<Request> take_requests() { return parts().outbox.take_requests(); }

  /// Saves, and then compiles and evaluates until that is done or the time is up.
  void work(Milliseconds time);
  /// Returns when `work` should be called next, if at all.
  [[nodiscard]] std::optional<Milliseconds> time_until_work() const;
  /// This grows whenever `work` has changed what the panels show.
  [[nodiscard]] std::uint64_t change_count() const { return change_count_; }

  /// Saves without waiting for a pause, as when the page is hidden and may never run again.
  void flush();
  /// Call these before the page or the program goes away, and whenever someone comes back to it.
  void leave();
  void come_back();

 private:
  void apply_to_workspace(const Action& action);
  void apply_follow_ups();
  void dispatch(const Action& action);
  void open_menu(const OpenMenu& menu);
  void follow_library();
  bool work_one_step();

  std::uint64_t change_count_ = 0;
  /// These are the workspaces that the open menu lists.
  std::vector<Library::Entry> listed_entries_;
};

}  // namespace kumiko::ui
