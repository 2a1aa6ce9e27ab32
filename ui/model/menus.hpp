#pragma once

#include "ui/model/playground.hpp"

namespace kumiko::ui {

/// What a menu offers in the present state.
Dialog menu_for(const OpenMenu& wanted, const Playground& model);

/// The menus about results, which `menu_for` hands on.
Dialog results_menu_for(const OpenMenu& wanted, const Playground& model);

std::string speed_text(int steps_per_second);

}  // namespace kumiko::ui
