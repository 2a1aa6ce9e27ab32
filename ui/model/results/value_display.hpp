#pragma once

#include <string>

#include "core/inspect/preview.hpp"
#include "ui/model/language/highlight.hpp"

// These functions word values, counts and sizes for the screen.

namespace kumiko::ui {

using inspect::preview;

Style style_of(const Value& value);

/// `[2][0]`
std::string position_text(const engine::Shape& shape, std::size_t position);
/// `1,250,000`
std::string grouped(std::size_t count);
/// `3 rows`, `1 row`
std::string counted(std::size_t count, std::string_view noun);
/// `7.4 MB`
std::string size_text(std::size_t bytes);

}  // namespace kumiko::ui
