#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kumiko::ui {

/// This function lays out valid JSON for reading in `columns` columns: each member of the outermost
/// object gets a line, whatever else fits stays on one line, and long runs of numbers fill their
/// lines. Only white space changes, so every digit of the result is kept.
std::string pretty_json(std::string_view json, std::size_t columns);

}  // namespace kumiko::ui
