#pragma once

#include <cstdint>
#include <vector>

#include "core/lir/walk.hpp"

namespace kumiko::emit::script {

/// A need says whether a value is sure to reach the result each time that it is calculated.
enum class Need : std::uint8_t {
  Maybe,    ///< It is in a branch, say, so its failure has to wait as a value.
  Itself,   ///< Its failure is the result's, so it can be thrown at once.
  Members,  ///< So is the failure of any of its members.
};

/// This is a strictness analysis: it goes backwards through one declaration, and finds the need of
/// each register.
class Needs {
 public:
  /// `result` is the need of the yielded value: Maybe if other declarations read it.
  Needs(const lir::Declaration& declaration, Need result);

  Need of(lir::Reg reg) const { return registers_.at(reg).need; }
  bool is_used(lir::Reg reg) const { return registers_.at(reg).is_used; }
  /// The `acc_add`s of an accumulator.
  const std::vector<const lir::Op*>& additions(lir::Reg reg) const {
    return registers_.at(reg).additions;
  }
  /// The `make_tuple` whose members a `fold` can take one by one, so that no tuple is built.
  const lir::Op* tuple_folded_by(const lir::Op& fold) const;

 private:
  struct Register {
    const lir::Op* definition = nullptr;
    const lir::Block* block = nullptr;
    Need need = Need::Maybe;
    bool is_used = false;
    std::vector<const lir::Op*> additions;
  };

  void find_definitions(const lir::Block& block);
  void visit_backwards(const lir::Block& block);
  void visit(const lir::Op& op, const lir::Block& block);

  Need result_;
  lir::StableRegisterMap<Register> registers_;
};

/// The operands of a `make_tuple` or `make_object` that end up in it, by position: of those with
/// one key, only the last does.
std::vector<std::size_t> kept_members(const lir::Op& op);

}  // namespace kumiko::emit::script
