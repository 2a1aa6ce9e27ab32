#pragma once

#include "ui/model/playground.hpp"

namespace kumiko::ui {

/// What a menu offers in the present state.
Dialog menu_for(const OpenMenu& wanted, const Playground& model);

/// The menus about results, which `menu_for` hands on.
Dialog results_menu_for(const OpenMenu& wanted, const Playground& model);

std::string speed_text(int steps_per_second);

/// The menus from `Menu::Passes` on.
Dialog study_menu_for(const OpenMenu& wanted, const Playground& model);
std::vector<Choice> inspector_choices(const Playground& model);
std::vector<Choice> lesson_choices(const Playground& model);

/// `Ctrl+F`, or `Cmd+F`.
std::string shortcut(const Playground& model, std::string_view key);

}  // namespace kumiko::ui
