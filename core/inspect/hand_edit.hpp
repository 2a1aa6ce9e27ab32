#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/listing.hpp"
#include "core/lir/verifier.hpp"

namespace kumiko::inspect {

struct HandEdit {
  std::optional<lir::Module> module;  ///< Empty if the text cannot be parsed.
  /// Their spans are in the text that was typed.
  std::vector<lir::Violation> violations;
  /// That text, with the instruction that each line holds.
  Listing listing;
};

/// Reads LIR that takes the place of `before`. An instruction that still defines the same register
/// keeps its identity and its source, so that links and diffs reach across the edit. The text may
/// load only what `lowered` does, since nothing else of the input is read or checked.
HandEdit read_hand_edit(std::string_view text, FileId file, const lir::Module& before,
                        const lir::Module& lowered);

}  // namespace kumiko::inspect
