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
  void handle(const ShowBanner& action) { banner_ = {action.text}; }
  void handle(const ShowFailure& action) { banner_ = {action.text, true}; }

  /// A notice stands in the status line until the user's next action.
  void notify(std::string text) { notice_ = std::move(text); }
  [[nodiscard]] const std::string& notice() const { return notice_; }

  void show_banner(Banner banner) { banner_ = std::move(banner); }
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
