#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/engine/storage/snapshot.hpp"

// An excerpt is the start of a long JSON text, for a handout.

namespace kumiko::ui {

/// The text itself if it has at most `room` bytes. Otherwise it is cut between two values, never
/// inside one, and ends with an ellipsis and the brackets that are still open.
std::string json_excerpt(std::string_view json, std::size_t room);

struct ResultsExcerpt {
  std::string json;
  std::vector<std::string> cut_outputs;
};

/// The results as JSON. Each output has `room` of its own, so a long one hides no other.
ResultsExcerpt results_excerpt(const engine::Snapshot& snapshot, std::size_t room);

}  // namespace kumiko::ui
