#pragma once

#include <string>
#include <vector>

#include "ui/model/view/playground_state.hpp"

// These functions word all that the playground says about saving. Work is called saved only once it
// is committed.

namespace kumiko::ui {

/// They cannot be dismissed, and last as long as what they warn of.
std::vector<Banner> storage_warnings(const PlaygroundState& model);
/// For the page's status line. It is empty if there is no work to speak of.
std::string save_label(const PlaygroundState& model);
/// The answer to Ctrl+S in the page.
std::string save_notice(const PlaygroundState& model);
/// Says where the page keeps work, and for how long.
Dialog storage_dialog(const PlaygroundState& model);

}  // namespace kumiko::ui
