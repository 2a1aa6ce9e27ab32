#pragma once

#include <string>
#include <vector>

#include "ui/model/playground.hpp"

// All that the playground says about saving. Work is called saved only once it is committed.

namespace kumiko::ui {

/// They cannot be dismissed, and last as long as what they warn of.
std::vector<Banner> storage_warnings(const Playground& model);
/// For the page's status line. It is empty if there is no work to speak of.
std::string save_label(const Playground& model);
/// The answer to Ctrl+S in the page.
std::string save_notice(const Playground& model);
/// Says where the page keeps work, and for how long.
Dialog storage_dialog(const Playground& model);

}  // namespace kumiko::ui
