#pragma once

#include <string>

#include "core/columnar/snapshot.hpp"
#include "ui/model/highlight.hpp"

namespace kumiko::ui {

/// A value in a few words, on one line. Numbers have all the digits that JSON would give them, up
/// to about `room` bytes; what is left out ends in an ellipsis.
std::string preview(const Value& value, std::size_t room);
/// The same for one array of a result. At the result's rank, `index` is a position.
std::string preview(const columnar::Result& result, std::size_t level, std::size_t index,
                    std::size_t room);

Style style_of(const Value& value);

/// `[2][0]`
std::string position_text(const columnar::Shape& shape, std::size_t position);
/// `1,250,000`
std::string grouped(std::size_t count);
/// `3 rows`, `1 row`
std::string counted(std::size_t count, std::string_view noun);
/// `7.4 MB`
std::string size_text(std::size_t bytes);

}  // namespace kumiko::ui
