#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/model/commands/dialog.hpp"
#include "ui/model/commands/requests.hpp"

namespace kumiko::ui {

/// The outbox collects what controllers send out: messages for the user, requests for the platform,
/// and actions for other controllers.
class Outbox {
 public:
  void handle(const ShowNotice& action) { notice_ = action.text; }
  void handle(const ShowBanner& action) {
    banner_ = {action.text};
    if (!action.label.empty()) banner_->offer = {action.label, {action.command}};
  }
  void handle(const ShowFailure& action) { banner_ = {action.text, true}; }

  /// A notice stands in the status line until the user's next action.
  void notify(std::string text) { notice_ = std::move(text); }
  [[nodiscard]] const std::string& notice() const { return notice_; }

  void show_banner(Banner banner) { banner_ = std::move(banner); }
  /// Shows a failure that the user can mend in the workspace. It goes with the next change.
  void complain(std::string text, std::optional<Choice> offer = std::nullopt) {
    banner_ = {std::move(text), true, std::move(offer), true};
  }
  void dismiss_complaint() {
    if (banner_ && banner_->is_about_texts) banner_.reset();
  }
  void dismiss_banner() { banner_.reset(); }
  [[nodiscard]] const std::optional<Banner>& banner() const { return banner_; }

  void request(Request request) { requests_.push_back(std::move(request)); }
  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

  /// Has an action applied as soon as the present one has been handled. This is how a controller
  /// reaches one that it holds no reference to.
  void follow_with(Action action) { follow_ups_.push_back(std::move(action)); }
  Actions take_follow_ups() { return std::exchange(follow_ups_, {}); }

 private:
  std::string notice_;
  std::optional<Banner> banner_;
  std::vector<Request> requests_;
  Actions follow_ups_;
};

}  // namespace kumiko::ui
