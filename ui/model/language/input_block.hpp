#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/model/language/inference.hpp"

// This rewrites a schema's input block to fit a JSON document.

namespace kumiko::ui {

struct UpdatedBlock {
  std::string text;
  /// The paths of fields that were kept, though the document lacks them or does not fit them.
  std::vector<std::string> absent;
  std::vector<std::string> unfit;
};

/// Makes an input block describe a document, with the fewest edits: it adds fields, marks gaps as
/// optional, and changes types that do not fit. Names, options, comments and layout stay. `block`
/// runs from `input`, on a line with this `indentation`, to its `end`. One that does not parse
/// gives nothing.
std::optional<UpdatedBlock> update_input_block(std::string_view block, std::string_view indentation,
                                               const ObservedValues& document);

}  // namespace kumiko::ui
