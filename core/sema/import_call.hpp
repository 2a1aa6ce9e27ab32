#pragma once

#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/sema/snast.hpp"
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

/// Copies the called declaration of `module`, and all that it needs, into `caller`, with the
/// arguments in the place of the inputs. The copies are named `vat@1`, `vat@1.rate` and so on; no
/// later stage needs to know about imports. Gives nothing after reporting a mistake.
snast::DeclarationId write_out_import(const ImportCall& call, const snast::Schema& module,
                                      snast::Schema& caller, Diagnostics& diagnostics);

}  // namespace kumiko::sema
