#pragma once

#include <set>

#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

/// Gives each value a name that no other in its scope has. The author's names are kept, except in
/// the spelling of 2021, whose FileCheck tests expect mlir-opt's own.
class ValueNames {
 public:
  explicit ValueNames(const Module& module);

  /// With its `%`, as an operand.
  const std::string& operator[](ValueId value) const { return names_[value]; }
  /// What stands in front of an op's `=`.
  std::string results(const Op& op) const;

 private:
  void name_region(const Region& region);
  std::string fresh(const std::string& stem);
  std::string stem_of(ValueId value) const;

  const Module& module_;
  std::vector<std::string> names_;
  std::set<std::string> in_scope_;
  std::vector<std::string> in_order_;
  std::size_t numbers_ = 0;
  std::size_t arguments_ = 0;
  std::size_t suffixes_ = 0;
};

}  // namespace kumiko::mlir
