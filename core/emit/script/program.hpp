#pragma once

#include <string>
#include <vector>

#include "core/driver/compilation.hpp"
#include "core/emit/script/names.hpp"
#include "core/emit/script/step_builder.hpp"
#include "core/sema/snast.hpp"

namespace kumiko::emit::script {

/// A declaration that is left in some `load_decl`. A private function calculates it at every
/// position, failures included, and each public function calls those that it depends on, once.
struct Shared {
  std::string function;
  std::string variable;
  Operand element;  ///< Known once the function has been written.
};

/// What the functions of one JavaScript or Ruby file have in common.
class Program {
 public:
  Program(const Dialect& dialect, const driver::Compilation& compilation, const lir::Module& lir);

  const snast::Schema& schema;
  const lir::Module& module;
  Style style;
  Names names;
  bool has_decimals = false;
  /// The `value`s and `trait`s, in source order.
  std::vector<lir::DeclarationId> outputs;
  /// Each after those that it loads.
  std::vector<lir::DeclarationId> shared_order;
  IdVector<lir::DeclarationId, Shared> shared;

  /// The shared declarations that this one depends on, however indirectly, in order.
  std::vector<lir::DeclarationId> dependencies(std::vector<lir::DeclarationId> of) const;
  /// "input, all_mean": the parameters of a shared declaration's function, and its arguments.
  std::string parameters(lir::DeclarationId id) const;
  const std::string& name_of(lir::Reg reg);

 private:
  void survey(lir::DeclarationId id);

  IdVector<lir::DeclarationId, std::vector<lir::DeclarationId>> callees_;
  IdVector<lir::Reg, std::string> register_names_;
};

}  // namespace kumiko::emit::script
