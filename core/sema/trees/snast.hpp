#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/declaration_spans.hpp"
#include "core/kernels/function.hpp"
#include "core/sema/trees/axes.hpp"
#include "core/sema/trees/inputs.hpp"
#include "core/sema/trees/shift_policy.hpp"

/// The checked schema: every node is stamped with its axes and its type. Both the columnar
/// evaluator and the lowering to LIR start here.
namespace kumiko::snast {

using NodeId = Id<struct NodeTag>;
using DeclarationId = Id<struct DeclarationTag>;
using sema::AxisId;
using sema::AxisList;
using sema::FieldId;
using sema::ShiftPolicy;

/// Unless a kind says otherwise, a child's axes are a subset of the node's, in any order, and the
/// child is repeated along the others.
enum class NodeKind : std::uint8_t {
  Const,     ///< `literal`, a scalar of the node's type.
  InputRef,  ///< `field`; the axes run over the arrays above it.
  IndexRef,  ///< The position along the last axis, which runs over the array `field`.
  Ref,       ///< `declaration`, with its axes.
  Call,      ///< The element function `function` of the children.
  Select,    ///< Condition and two branches; the chosen one is converted to the node's type.
  Reduce,    ///< `function` along `axis`; the child has the node's axes and then that one.
  Fold,      ///< `function` over the members of the child, a tuple or whole array.
  Tuple,
  Hash,     ///< `keys` lines up with the children. A key may repeat.
  Shift,    ///< The first child, which has the same axes, moved by `offset` along `axis`.
  Pairing,  ///< `cross` or `outer`: the child, with its last axis `axis` read at the position of
            ///< the node's last axis.
};

struct Node {
  NodeKind kind = NodeKind::Const;
  Function function = Function::Convert;
  Type type;
  AxisList axes;
  std::vector<NodeId> children;

  Value literal;
  FieldId field;
  DeclarationId declaration;
  AxisId axis;
  std::vector<std::string> keys;
  std::int64_t offset = 0;  ///< The value of a shift's second child, which is kept only for show.
  ShiftPolicy policy = ShiftPolicy::Zero;
  bool is_mean = false;  ///< For the division that ends a `mean` or `mean_if`.

  Span span;   ///< The whole expression.
  Span focus;  ///< Its operator or function name, where an error points.
};

struct Declaration {
  std::string name;
  bool is_output = false;  ///< A `value` or `trait`, rather than a `let` or part of an import.
  NodeId body;
  AxisList axes;  ///< The body's, except that an imported call may repeat it along more.
  Span span;
};

struct Schema {
  sema::Inputs inputs;
  sema::Axes axes;
  /// A node comes after its children and after the bodies that it refers to, so one loop can stand
  /// in for recursion. A node may have several parents, or none.
  IdVector<NodeId, Node> nodes;
  /// A declaration comes after those that it refers to. Imported calls are written out here.
  IdVector<DeclarationId, Declaration> declarations;
  /// Every `value` and `trait`, in source order.
  std::vector<DeclarationId> outputs;
  /// Covers imported schemas too.
  DeclarationSpans declaration_spans;

  const Node& operator[](NodeId id) const { return nodes[id]; }
  const Declaration& operator[](DeclarationId id) const { return declarations[id]; }

  DeclarationId find(std::string_view name) const;
  /// The expression behind a chain of names that only rename it.
  NodeId resolve(NodeId id) const;
};

}  // namespace kumiko::snast
