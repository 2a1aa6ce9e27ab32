#include "core/lir/lower.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <set>

#include "core/lir/anchors.hpp"
#include "core/lir/input_types.hpp"
#include "core/lir/lower_shift.hpp"
#include "core/lir/walk.hpp"

namespace kumiko::lir {
namespace {

using snast::Node;
using snast::NodeId;
using snast::NodeKind;

/// The nodes that are one op on the values of their children.
std::optional<Opcode> plain_opcode(NodeKind kind) {
  switch (kind) {
    case NodeKind::Call: return Opcode::Call;
    case NodeKind::Select: return Opcode::Select;
    case NodeKind::Fold: return Opcode::Fold;
    case NodeKind::Tuple: return Opcode::MakeTuple;
    case NodeKind::Hash: return Opcode::MakeObject;
    default: return std::nullopt;
  }
}

class Lowering {
 public:
  explicit Lowering(const snast::Schema& schema) : schema_(schema), anchors_(schema) {}

  Module run() {
    module_.input_types = unstated_input_types(schema_);
    for (const snast::Declaration& declaration : schema_.declarations) {
      int count = 0;
      for (const NodeId operand : operands_to_declare(declaration.body))
        declared_operands_[operand] =
            declare({.name = declaration.name + "." + std::to_string(++count),
                     .body = operand,
                     .axes = schema_[operand].axes,
                     .span = schema_[operand].span});
      declarations_.add(declare(declaration));
    }
    return std::move(module_);
  }

 private:
  /// `shift`, `cross` and `outer` read their operand at another position than the current one. A
  /// calculated operand is therefore given a declaration of its own, which can be loaded anywhere.
  std::set<NodeId> operands_to_declare(NodeId body) const {
    std::set<NodeId> operands;
    for (std::vector<NodeId> pending{body}; !pending.empty();) {
      const Node& node = schema_[pending.back()];
      pending.pop_back();
      pending.insert(pending.end(), node.children.begin(), node.children.end());
      if (node.kind != NodeKind::Shift && node.kind != NodeKind::Pairing) continue;
      const NodeKind operand = schema_[node.children.front()].kind;
      const bool is_paired_index = node.kind == NodeKind::Pairing && operand == NodeKind::IndexRef;
      if (operand != NodeKind::InputRef && operand != NodeKind::Ref && !is_paired_index)
        operands.insert(node.children.front());
    }
    return operands;
  }

  DeclarationId declare(const snast::Declaration& source) {
    Declaration declaration{
        .name = source.name, .span = source.span, .is_output = source.is_output};
    Builder builder(schema_, module_);
    builder.attribute_to(schema_[source.body]);
    for (const sema::AxisId axis : source.axes) {
      builder.open_loop(axis, anchors_.find(source.body, source.axes.back()));
      declaration.axes.push_back(builder.loop_over(axis).axis);
    }
    const Reg value = lower_expression(source.body, {}, builder);
    builder.append({.opcode = Opcode::Yield, .operands = {value}});
    declaration.body = builder.finish();
    for_each_op(declaration.body, [&](Op& op) {
      if (!op.is(Opcode::Loop) && values_.contains(op.result)) op.is_helper = false;
    });
    return module_.declarations.add(std::move(declaration));
  }

  /// Children first, left to right. The stack is explicit, since a long sum is a very deep tree.
  Reg lower_expression(NodeId root, const Span& around_root, Builder& builder) {
    struct Pending {
      const Node* node;
      Operands operands;
    };
    std::vector<Pending> pending{{&schema_[root]}};
    while (true) {
      const Node& node = *pending.back().node;
      Operands& operands = pending.back().operands;
      const std::optional<Opcode> opcode = plain_opcode(node.kind);
      if (opcode && operands.size() < node.children.size()) {
        pending.push_back({&schema_[node.children[operands.size()]]});
        continue;
      }
      builder.attribute_to(node);
      const Reg value = opcode ? builder.append({.opcode = *opcode,
                                                 .function = node.function,
                                                 .type = node.type,
                                                 .operands = std::move(operands),
                                                 .keys = node.keys})
                               : lower_special(node, builder);
      pending.pop_back();
      // A mean or a cascade is several nodes with one span, and only the outermost has its value.
      if (node.span != (pending.empty() ? around_root : pending.back().node->span))
        values_.insert(value);
      if (pending.empty()) return value;
      pending.back().operands.push_back(value);
    }
  }

  Reg lower_special(const Node& node, Builder& builder) {
    switch (node.kind) {
      case NodeKind::Const: return builder.constant(node.literal, node.type);
      case NodeKind::Reduce: return lower_reduce(node, builder);
      case NodeKind::Shift: return lower_shift(schema_, node, shift_source(node), builder);
      case NodeKind::Pairing: {
        sema::AxisList at = schema_[node.children.front()].axes;
        at.back() = node.axes.back();
        return read(schema_[node.children.front()], declaration_of(node.children.front()), at,
                    builder);
      }
      default:
        return read(node,
                    node.kind == NodeKind::Ref ? declarations_[node.declaration] : DeclarationId{},
                    node.axes, builder);
    }
  }

  /// Reads an input, an index or else `declaration`, at the positions of the loops over `at`.
  static Reg read(const Node& node, DeclarationId declaration, const sema::AxisList& at,
                  Builder& builder) {
    if (node.kind == NodeKind::IndexRef) return builder.loop_over(at.back()).index;
    if (node.kind == NodeKind::InputRef)
      return builder.load_path(at.empty() ? Reg{} : builder.loop_over(at.back()).result, node.field,
                               node.type);
    Op load{.opcode = Opcode::LoadDecl, .type = node.type, .callee = declaration};
    for (const sema::AxisId axis : at) load.operands.push_back(builder.loop_over(axis).index);
    return builder.append(std::move(load));
  }

  DeclarationId declaration_of(NodeId operand) const {
    if (schema_[operand].kind == NodeKind::Ref) return declarations_[schema_[operand].declaration];
    const auto declared = declared_operands_.find(operand);
    return declared == declared_operands_.end() ? DeclarationId{} : declared->second;
  }

  ShiftSource shift_source(const Node& shift) const {
    const Node& origin = schema_[schema_.resolve(shift.children.front())];
    if (origin.kind == NodeKind::InputRef && origin.axes == shift.axes)
      return {.field = origin.field};
    return {.declaration = declaration_of(shift.children.front())};
  }

  /// In `x - sum(x)` the sum does not depend on the loop over x, so it is made before that loop.
  Reg lower_reduce(const Node& node, Builder& builder) {
    std::vector<Builder::OpenLoop> surplus = builder.suspend_loops_beyond(node.axes);
    const Reg accumulator = builder.append({.opcode = Opcode::DeclAcc, .type = node.type});
    builder.open_loop(node.axis, anchors_.find(node.children.front(), node.axis));
    const Reg value = lower_expression(node.children.front(), node.span, builder);
    builder.attribute_to(node);
    builder.append({Opcode::AccAdd, node.function, node.type, {accumulator, value}});
    builder.close_loop();
    const Reg result =
        builder.append({.opcode = Opcode::AccLoad, .type = node.type, .operands = {accumulator}});
    builder.resume(std::move(surplus));
    return result;
  }

  const snast::Schema& schema_;
  Anchors anchors_;
  Module module_;
  IdVector<snast::DeclarationId, DeclarationId> declarations_;
  std::map<NodeId, DeclarationId> declared_operands_;
  boost::unordered_flat_set<Reg, IdHash> values_;  ///< Each holds a whole source expression.
};

}  // namespace

Module lower(const snast::Schema& schema) { return Lowering(schema).run(); }

}  // namespace kumiko::lir
