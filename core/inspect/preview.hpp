#pragma once

#include <string>

#include "core/engine/storage/snapshot.hpp"

namespace kumiko::inspect {

/// A value in a few words, on one line. Numbers have all the digits that JSON would give them, up
/// to about `room` bytes; what is left out ends in an ellipsis.
std::string preview(const Value& value, std::size_t room);
/// The same for one array of a result. At the result's rank, `index` is a position.
std::string preview(const engine::Result& result, std::size_t level, std::size_t index,
                    std::size_t room);

}  // namespace kumiko::inspect
