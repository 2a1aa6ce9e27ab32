#pragma once

#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/sema/trees/snast.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

struct ImportCall {
  std::string name;
  std::size_t number = 0;  ///< Tells apart the calls of one schema.
  std::vector<ast::Name> labels;
  std::vector<snast::NodeId> arguments;
  AxisList axes;  ///< The arguments' merged axes.
  Span focus;
};

/// What one input field of an imported schema stands for in the caller.
struct Binding {
  snast::NodeId value;  ///< An expression, if the field was given as one.
  FieldId field;        ///< An input of the caller, if the field is one or lies within one.
  AxisList axes;        ///< With `field`: the axes of the path that was passed.

  explicit operator bool() const { return value || field; }
};

/// Matches the inputs of an imported schema with the arguments of one call, and reports mismatches.
class ImportArguments {
 public:
  ImportArguments(const ImportCall& call, const snast::Schema& module, const snast::Schema& caller,
                  Diagnostics& diagnostics)
      : call_(call),
        inputs_(module.inputs),
        caller_(caller),
        diagnostics_(diagnostics),
        bindings_(module.inputs.size()) {}

  /// Binds the root inputs that the call names.
  bool bind_labels();
  /// Binds a field that the import reads, and all above it; if `whole`, all below it too.
  bool bind_needed(FieldId field, bool whole);
  /// Numbers are converted as they are taken out of a container, so one that is passed on whole
  /// must hold the declared types already.
  bool check_passed_whole(FieldId field);

  const Binding& operator[](FieldId field) const { return bindings_[field]; }

 private:
  bool bind_member(FieldId field);
  bool bind_to_value(FieldId field, snast::NodeId value);
  bool check_type(FieldId field, const Type& given, const Span& where);
  bool fail(const Span& where, std::string message, std::string hint = "");

  const ImportCall& call_;
  const Inputs& inputs_;
  const snast::Schema& caller_;
  Diagnostics& diagnostics_;
  IdVector<FieldId, Binding> bindings_;
};

}  // namespace kumiko::sema
