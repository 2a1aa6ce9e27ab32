#include "core/columnar/container_access.hpp"

#include <algorithm>

#include "core/columnar/move.hpp"
#include "core/columnar/record.hpp"
#include "core/kernels/accumulator.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/function_groups.hpp"

namespace kumiko::columnar {
namespace {

/// Up to this many members, trying each in turn beats boxing the tuple.
constexpr std::size_t kMostMembersTried = 32;

class Access {
 public:
  Access(Graph& graph, const snast::Node& node, const Operand& container, TermId key)
      : graph_(graph),
        node_(node),
        kind_(kind_of(node.type.kind())),
        container_(container),
        space_(graph.views[container.view].from),
        key_(key) {}

  std::optional<TermId> of_input_array(const sema::Inputs& inputs, const Term& array) {
    const auto part = [&](Op op) {
      return placed(graph_.add(
          {.op = op, .kind = Kind::Integer, .space = array.space, .field = array.field}));
    };
    if (asks_for_size()) return part(Op::Lengths);

    const FieldId element = inputs[array.field].members.front();
    const Kind kind = kind_of(inputs[element].type.kind());
    if (node_.function == Function::At) {
      if (graph_[key_].kind != Kind::Integer) return std::nullopt;
      const TermId position = position_in(part(Op::Starts), part(Op::Lengths));
      return typed(graph_.add({.op = Op::Gather,
                               .kind = kind,
                               .space = space_,
                               .operands = {position},
                               .field = element}));
    }
    if (kind != kind_) return std::nullopt;
    const SpaceId elements = graph_.spaces.below(
        array.space, {.array = array.field, .parent = graph_.spaces[array.space].last()});
    const TermId values =
        graph_.add({.op = Op::Values, .kind = kind, .space = elements, .field = element});
    return placed(reducer(Op::Reduce, array.space, {values}));
  }

  std::optional<TermId> of_record(const Term& record) {
    std::optional<TermId> result;
    if (asks_for_size()) {
      result = integer(members_of(record).size());
    } else if (node_.function == Function::At) {
      result = member_at(members_of(record));
    } else {
      result = node_.function == Function::Fetch ? member_named(record) : fold(members_of(record));
    }
    if (!result || is_always_present(graph_, record)) return result;
    return selected(graph_, placed(presence_of(record)), *result, failure_on_null(*result));
  }

 private:
  bool asks_for_size() const {
    return node_.function == Function::ArraySize || node_.function == Function::Count;
  }
  TermId placed(TermId id) { return moved(graph_, container_.view, id); }
  TermId typed(TermId id) {
    return kind_ == Kind::Boxed ? id : converted(graph_, id, kind_, node_.focus);
  }
  TermId null() { return graph_.constant({}, kind_, space_); }
  TermId integer(std::size_t value) {
    return graph_.constant(Value::integer(static_cast<std::int64_t>(value)), Kind::Integer, space_);
  }
  TermId reducer(Op op, SpaceId space, std::vector<TermId> operands) {
    return graph_.add({.op = op,
                       .kind = kind_,
                       .space = space,
                       .operands = std::move(operands),
                       .function = node_.function,
                       .site = node_.focus});
  }
  TermId position_in(TermId start, TermId length) {
    return graph_.add({.op = Op::Position,
                       .kind = Kind::Integer,
                       .space = space_,
                       .operands = {start, length, key_},
                       .site = node_.focus});
  }

  std::optional<TermId> member_at(std::span<const TermId> members) {
    if (graph_[key_].kind != Kind::Integer) return std::nullopt;
    if (const Value* index = graph_.constant_of(key_); index != nullptr && index->is_number()) {
      const auto position = member_position(index->as_integer(), members.size());
      return position ? placed(typed(members[*position])) : null();
    }
    if (members.empty() || members.size() > kMostMembersTried) return std::nullopt;
    const TermId position = position_in(integer(0), integer(members.size()));
    TermId result = null();
    for (std::size_t i = 0; i < members.size(); ++i) {
      const TermId is_here = graph_.call(Function::Eq, Kind::Boolean, {position, integer(i)});
      result = selected(graph_, is_here, placed(typed(members[i])), result);
    }
    return result;
  }

  std::optional<TermId> member_named(const Term& record) {
    const Value* key = graph_.constant_of(key_);
    if (key == nullptr || !key->is(ValueKind::String)) return std::nullopt;
    const auto found = std::ranges::find(record.keys, key->as_string());
    if (found == record.keys.end()) return null();
    return placed(members_of(record)[static_cast<std::size_t>(found - record.keys.begin())]);
  }

  std::optional<TermId> fold(std::span<const TermId> members) {
    if (!reduces_pairwise(node_.function)) return std::nullopt;
    const auto is_boxed = [&](TermId member) { return graph_[member].kind == Kind::Boxed; };
    if (kind_ == Kind::Boxed || std::ranges::any_of(members, is_boxed)) return std::nullopt;
    const Value of_nothing = Accumulator(node_.function, type_of(kind_), node_.focus).result();
    TermId result = graph_.constant(of_nothing, kind_, space_);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const TermId member = placed(typed(members[i]));
      result = is_extreme(node_.function) && i == 0
                   ? member
                   : reducer(Op::Combine, space_, {result, member});
    }
    return result;
  }

  /// The node's operation on a container that is null.
  TermId failure_on_null(TermId result) {
    std::vector<TermId> operands{graph_.constant({}, Kind::Boxed, space_)};
    if (node_.kind == snast::NodeKind::Fold) return reducer(Op::Fold, space_, operands);
    if (key_) operands.push_back(key_);
    return graph_.call(node_.function, graph_[result].kind, operands, node_.focus);
  }

  Graph& graph_;
  const snast::Node& node_;
  Kind kind_;
  Operand container_;
  SpaceId space_;
  TermId key_;
};

}  // namespace

std::optional<TermId> access_columns(Graph& graph, const sema::Inputs& inputs,
                                     const snast::Node& node, const Operand& container,
                                     TermId key) {
  const Term& term = graph[container.term];
  if (term.op == Op::Record) return Access(graph, node, container, key).of_record(term);

  Operand source = container;
  if (term.op == Op::Move && graph.views[term.view].shifts == 0)
    source = {term.operands[0], graph.views.compose(container.view, term.view)};
  const Term& array = graph[source.term];
  if (array.op != Op::Values || !inputs[array.field].type.is(TypeKind::Array)) return std::nullopt;
  return Access(graph, node, source, key).of_input_array(inputs, array);
}

}  // namespace kumiko::columnar
