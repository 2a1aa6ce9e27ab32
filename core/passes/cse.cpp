// Common subexpression elimination: a pure op is dropped if an equal one has already run. "Already"
// means in this block or one around it; an op in a loop that has ended may never have run at all.

#include <string>
#include <unordered_map>

#include "core/kernels/value_text.hpp"
#include "core/lir/walk.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

/// Equal for two ops exactly when their text to the right of `=` is.
std::string signature(const Op& op) {
  std::string text(mnemonic(op.opcode));
  const auto add = [&](std::string_view part) { (text += ' ') += part; };
  if (op.is(Opcode::Call) || op.is(Opcode::Fold)) add(info(op.function).id);
  if (op.is(Opcode::LoadDecl)) add(std::to_string(op.callee.index));
  if (op.is(Opcode::Const)) add(literal_text(op.literal));
  for (const std::string& key : op.keys) add(std::to_string(key.size()) + ":" + key);
  for (const Reg operand : op.operands) add(std::to_string(operand.index));
  // An element is the same whether it is labelled with its type or as `any`.
  if (!op.is(Opcode::Gather)) add(op.type.text());
  return text;
}

class ValueTable {
 public:
  explicit ValueTable(Remarks& remarks) : remarks_(remarks) {}

  void sweep(Block& block) {
    std::vector<std::string> defined_here;
    Block kept;
    kept.reserve(block.size());  // The table points into it.
    for (Op& op : block) {
      renaming_.apply_to_operands(op);
      sweep(op.body);
      if (!is_pure(op.opcode)) {
        kept.push_back(std::move(op));
        continue;
      }
      std::string text = signature(op);
      const Op*& earlier = available_[text];
      if (earlier != nullptr) {
        remarks_.add(Reason::SameValue, op, earlier);
        renaming_.add(op.result, earlier->result);
        continue;
      }
      earlier = &kept.emplace_back(std::move(op));
      defined_here.push_back(std::move(text));
    }
    for (const std::string& text : defined_here) available_.erase(text);
    block = std::move(kept);
  }

 private:
  Remarks& remarks_;
  std::unordered_map<std::string, const Op*> available_;
  Renaming renaming_;
};

}  // namespace

void reuse_values(Module& module, Remarks& remarks) {
  for (Declaration& declaration : module.declarations) ValueTable(remarks).sweep(declaration.body);
}

}  // namespace kumiko::passes
