#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/inspect/changes.hpp"

namespace kumiko::ui {

/// Each change has a sign, so that colour never stands alone.
constexpr char change_sign(inspect::Change change) {
  return std::string_view(" -=-^~+^~")[static_cast<std::size_t>(change)];
}

/// A line of a column, with all that is known about it.
struct ColumnLine {
  enum class Kind : std::uint8_t {
    Code,
    Gap,   ///< The aligned column has a line here that this one lacks.
    Fold,  ///< It stands for a stretch of unchanged lines.
  };

  Kind kind = Kind::Code;
  std::string code;  ///< With its indentation.
  Span source;
  std::uint32_t subject = ListingLine::kNoSubject;
  lir::OpId op;
  /// Where `op` stands. For a line that is gone, that is the stage compared with.
  std::size_t stage = 0;
  bool is_closer = false;   ///< It only ends a block.
  bool is_partial = false;  ///< It belongs to a state in the middle of a pass.

  inspect::Change change = inspect::Change::None;
  std::string note;   ///< What happened to it, in the words of the change record.
  std::string label;  ///< What is written after the code. The pointer shows the whole note.
  /// What the verifier has to say here, and whether this is the use that is at fault.
  std::string fault;
  bool is_cause = false;

  std::string fold_key;  ///< Set if a click folds or unfolds something.
  bool is_folded = false;

  [[nodiscard]] std::size_t indentation() const {
    return std::min(code.find_first_not_of(' '), code.size());
  }
  /// A row that differs between the two stages, or that the verifier has marked.
  [[nodiscard]] bool stands_out() const {
    return change != inspect::Change::None || kind == Kind::Gap || !fault.empty();
  }
};

using ColumnLines = std::vector<ColumnLine>;

}  // namespace kumiko::ui
