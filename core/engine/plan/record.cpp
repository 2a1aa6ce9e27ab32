#include "core/engine/plan/record.hpp"

#include <algorithm>

#include "core/kernels/convert.hpp"

namespace kumiko::engine {
namespace {

// Code that walks a record may recurse, and may visit each of its columns.
constexpr int kDeepestRecord = 16;
constexpr std::size_t kWidestRecord = 1024;

bool is_null_constant(const Graph& graph, PlanNodeId id) {
  const Value* constant = graph.constant_of(id);
  return constant != nullptr && constant->is(ValueKind::Null);
}

bool have_same_shape(const PlanNode& a, const PlanNode& b) {
  return a.op == Op::Record && b.op == Op::Record && a.is_hash == b.is_hash && a.keys == b.keys &&
         a.operands.size() == b.operands.size();
}

/// A record that is null everywhere, in the shape of another.
PlanNodeId absent_like(Graph& graph, PlanNodeId id) {
  PlanNode record = graph[id];
  record.operands[0] = graph.constant({}, Kind::Boolean, record.domain);
  return graph.add(std::move(record));
}

PlanNodeId selected_records(Graph& graph, PlanNodeId condition, const PlanNode& a,
                            const PlanNode& b) {
  PlanNode record = a;
  record.operands[0] = selected(graph, condition, presence_of(a), presence_of(b));
  for (std::size_t i = 1; i < a.operands.size(); ++i) {
    // If the condition fails, the presence says so, and the members do not matter.
    if (a.operands[i] != b.operands[i])
      record.operands[i] = selected(graph, condition, a.operands[i], b.operands[i]);
  }
  record.width = std::max(a.width, b.width);
  record.depth = std::max(a.depth, b.depth);
  return graph.add(std::move(record));
}

}  // namespace

PlanNodeId make_record(Graph& graph, DomainId domain, bool is_hash,
                       std::span<const std::string> keys, std::span<const PlanNodeId> members,
                       const Span& site) {
  PlanNode record{.op = Op::Record,
                  .domain = domain,
                  .operands = {graph.constant(Value::boolean(true), Kind::Boolean, domain)},
                  .site = site,
                  .is_hash = is_hash,
                  .depth = 1};
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < members.size(); ++i) {
    record.width += graph[members[i]].width;
    record.depth = std::max(record.depth, graph[members[i]].depth + 1);
    if (is_hash) {
      const auto [place, is_new] = places.try_emplace(keys[i], record.operands.size());
      if (!is_new) {
        record.operands[place->second] = members[i];
        continue;
      }
      record.keys.push_back(keys[i]);
    }
    record.operands.push_back(members[i]);
  }
  const bool is_too_large = record.width > kWidestRecord || record.depth > kDeepestRecord;
  const PlanNodeId id = graph.add(std::move(record));
  return is_too_large ? boxed_if_record(graph, id) : id;
}

bool is_always_present(const Graph& graph, const PlanNode& record) {
  const Value* presence = graph.constant_of(presence_of(record));
  return presence != nullptr && presence->is_true();
}

PlanNodeId boxed_if_record(Graph& graph, PlanNodeId id) {
  const PlanNode& record = graph[id];
  if (record.op != Op::Record) return id;
  PlanNode box{.op = Op::Box,
               .domain = record.domain,
               .site = record.site,
               .is_hash = record.is_hash,
               .keys = record.keys};
  for (const PlanNodeId member : members_of(record))
    box.operands.push_back(boxed_if_record(graph, member));
  const PlanNodeId boxed = graph.add(std::move(box));
  if (is_always_present(graph, record)) return boxed;
  return selected(graph, presence_of(record), boxed,
                  graph.constant({}, Kind::Boxed, record.domain));
}

PlanNodeId converted(Graph& graph, PlanNodeId id, Kind kind, const Span& site) {
  id = boxed_if_record(graph, id);
  if (graph[id].kind == kind) return id;
  if (const Value* constant = graph.constant_of(id)) {
    const Value value = convert(*constant, type_of(kind), site);
    if (!value.is(ValueKind::Fault)) return graph.constant(value, kind, graph[id].domain);
  }
  const bool may_fail = kind == Kind::Decimal && graph[id].kind != Kind::Integer;
  return graph.call(Function::Convert, kind, {id}, may_fail ? site : Span());
}

PlanNodeId selected(Graph& graph, PlanNodeId condition, PlanNodeId if_true, PlanNodeId if_false) {
  const bool null_if_true = is_null_constant(graph, if_true);
  const bool null_if_false = is_null_constant(graph, if_false);
  if (null_if_true && graph[if_false].op == Op::Record) if_true = absent_like(graph, if_false);
  if (null_if_false && graph[if_true].op == Op::Record) if_false = absent_like(graph, if_true);
  const PlanNode& a = graph[if_true];
  const PlanNode& b = graph[if_false];
  if (have_same_shape(a, b) && !graph.is_crowded()) return selected_records(graph, condition, a, b);

  Kind kind = Kind::Boxed;
  if (a.kind == b.kind || null_if_false) kind = a.kind;
  if (null_if_true) kind = b.kind;
  return graph.call(
      Function::Select, kind,
      {condition, converted(graph, if_true, kind, {}), converted(graph, if_false, kind, {})});
}

}  // namespace kumiko::engine
