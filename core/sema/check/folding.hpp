#pragma once

#include <optional>

#include "core/sema/trees/snast.hpp"

/// Constant folding on the way to SNAST. Like Kumi's, it is modest: it looks into literal tuples
/// and strings, and leaves arithmetic to the const-prop pass, where it can be watched.
namespace kumiko::sema {

/// Whether a reference to a declaration with this body is replaced by the body.
bool is_constant_body(const snast::Schema& schema, snast::NodeId body);

/// The literal that a stamped node folds to, if it does.
std::optional<Value> fold_constant(const snast::Schema& schema, const snast::Node& node);

/// The type of a literal.
TypeKind type_of_literal(const Value& literal);

}  // namespace kumiko::sema
