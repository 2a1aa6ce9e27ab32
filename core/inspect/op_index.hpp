#pragma once

#include <string>
#include <vector>

#include "core/lir/module.hpp"

namespace kumiko::inspect {

/// Finds the ops of a module by their ids. The module must outlive it.
class OpIndex {
 public:
  struct Entry {
    const lir::Op* op = nullptr;
    lir::DeclarationId declaration;
  };

  explicit OpIndex(const lir::Module& module);

  /// Null if the module has no such op.
  const Entry* find(lir::OpId id) const;

 private:
  IdVector<lir::OpId, Entry> entries_;
};

/// A register of one declaration, with the ops that mention it.
struct RegisterUses {
  lir::Reg reg;
  const lir::Op* definition = nullptr;
  std::vector<const lir::Op*> uses;
};

/// `name` is without its `%`. The result has no register if the declaration does not mention it.
RegisterUses find_register(const lir::Module& module, lir::DeclarationId declaration,
                           std::string_view name);

/// The register that an op's line is about: its result, or else the one that it adds to or yields.
lir::Reg main_register(const lir::Op& op);

/// What to call an op in a sentence: `%t5`, or `L2` for a loop.
std::string op_name(const lir::Module& module, const lir::Op& op);

}  // namespace kumiko::inspect
