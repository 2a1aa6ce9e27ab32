#pragma once

#include <optional>
#include <span>

#include "core/lir/walk.hpp"
#include "core/sema/trees/inputs.hpp"

/// The one analysis of what may be null or fail. Its rules for functions come from their rows in
/// the function table. The passes run it over a module. The exports apply the same rules one op at
/// a time, because they can rule out more: they know which checks they have already written.
namespace kumiko::lir {

/// What a value may be, besides an ordinary value of its type.
struct Outcomes {
  bool null = false;
  bool failure = false;
  bool failed_member = false;  ///< It is a tuple or hash that holds a failure, however deep.

  static constexpr Outcomes unknown() { return {true, true, true}; }

  void add(const Outcomes& other) {
    null = null || other.null;
    failure = failure || other.failure;
    failed_member = failed_member || other.failed_member;
  }
  bool overlaps(const Outcomes& other) const {
    return (null && other.null) || (failure && other.failure) ||
           (failed_member && other.failed_member);
  }
  friend bool operator==(const Outcomes&, const Outcomes&) = default;
};

// The rules for functions. A call fails if it refuses an argument or if it fails by itself.
// Otherwise its outcomes are those that it passes on.

/// The outcomes of an argument that are sure to make the call fail. A reducer has one argument,
/// which stands for each of its values.
Outcomes refused_by(Function function, std::size_t argument);
/// Whether a call with a result of this type may fail although it refuses no argument.
bool may_fail_by_itself(Function function, TypeKind result);
/// The outcomes that the result of an element function or `select` takes from its arguments.
Outcomes passed_on_by(Function function, TypeKind result, std::span<const Outcomes> arguments);
/// Whether a reducer's result so far may be null after one more value.
bool may_be_null_after(Function reducer, const Outcomes& so_far, const Outcomes& value);

/// All three rules together, for an element function or `select`.
Outcomes outcomes_of_call(Function function, TypeKind result, std::span<const Outcomes> arguments);
/// The same for a reducer over any number of such values, including none.
Outcomes outcomes_of_reduction(Function reducer, TypeKind result, const Outcomes& value);

// The rules for containers and the input.

/// The outcomes that a member gives to the tuple or hash that is made of it.
Outcomes outcomes_of_holding(const Outcomes& member);
/// The outcomes of a member of this type that is looked up in a container, and may be missing.
Outcomes outcomes_of_member(const Outcomes& container, TypeKind member);
/// Whether a field of a checked input may read as null. An array or hash never does.
bool may_be_null(const sema::Inputs& inputs, sema::FieldId id);

/// Finds the outcomes of the registers of a verified module.
class OutcomeAnalysis {
 public:
  explicit OutcomeAnalysis(const Module& module);

  /// Analyses an op, once those before it have been added. A pass may rewrite the op first.
  void add(const Op& op);
  /// From now on, nothing is known of this register.
  void forget(Reg reg) { outcomes_[reg] = Outcomes::unknown(); }
  Outcomes operator[](Reg reg) const;

 private:
  Outcomes of_result(const Op& op);
  sema::FieldId field_read_by(const Op& op) const;

  std::optional<sema::Inputs> inputs_;
  RegisterMap<sema::FieldId> fields_;  ///< The field of the input that a register is sure to hold.
  RegisterMap<Outcomes> outcomes_;
};

}  // namespace kumiko::lir
