#pragma once

#include <string>
#include <vector>

#include "core/inspect/pipeline.hpp"

namespace kumiko::inspect {

/// One thing that happened to an instruction.
struct Event {
  std::size_t stage = 0;
  lir::OpId op;        ///< What the instruction was known as before that stage, or made as in it.
  std::string phrase;  ///< Such as "hoisted out of row".
  std::string
      successor;  ///< Set if it happened to the instruction that has taken the first one's place.
};

/// The life of an instruction that is in `stage`, or was before it: where it comes from, and all
/// that the passes did to it. Once it has been merged, this follows the instruction that stays.
std::vector<Event> history(const Pipeline& pipeline, std::size_t stage, lir::OpId op);

/// "from line 22, inlined into elem_affine, merged with %t59, hoisted out of row"
std::string sentence(const std::vector<Event>& history);

struct Instance {
  std::size_t stage = 0;
  lir::OpId op;
  std::string declaration;
  bool is_helper = false;
};

/// The instruction that gives the value of an expression, and the copies that were made of it. Then
/// the same for its helpers, such as the loop of a sum.
std::vector<Instance> instances(const Pipeline& pipeline, const Span& expression);

}  // namespace kumiko::inspect
