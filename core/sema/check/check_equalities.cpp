#include "core/sema/check/check_equalities.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "core/base/quote.hpp"
#include "core/base/suggest.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/function_groups.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko::sema {
namespace {

using nast::Node;
using nast::NodeId;
using nast::NodeKind;

bool is_call(const Node& node, Function function) {
  return node.kind == NodeKind::Call && node.function == function;
}

/// A call of two operands, exactly one of which is a constant scalar.
struct HalfConstant {
  NodeId subject;
  Value constant;
  bool constant_is_first = false;
};

class EqualityChecker {
 public:
  EqualityChecker(const nast::Schema& schema, const Constants& constants, Diagnostics& diagnostics)
      : schema_(schema),
        constants_(constants),
        diagnostics_(diagnostics),
        facts_(schema.nodes.size()) {
    for (const NodeId id : schema.nodes.ids()) facts_[id] = gather_facts(id);
  }

  void run() {
    for (const nast::Declaration& declaration : schema_.declarations)
      if (declaration.kind == ast::DeclarationKind::Trait) check(declaration);
    std::size_t next = 0;
    for (const nast::Declaration& declaration : schema_.declarations) {
      const bool is_reported = facts_[facts_[declaration.body].origin].is_rejected;
      for (; next < declaration.nodes_end; ++next)
        if (!is_reported) check_against_list(NodeId::at(next));
    }
  }

 private:
  struct Facts {
    NodeId origin;                ///< The expression behind any names.
    bool has_equalities = false;  ///< Whether splitting it at each `&` finds a part to examine.
    bool is_rejected = false;
    bool is_blamed = false;       ///< For the equality that made a trait unsatisfiable.
    std::optional<Domain> range;  ///< For an integer input, moved and scaled by constants.
  };

  std::optional<HalfConstant> split(const Node& call) const {
    const std::optional<Value>& first = constants_[call.children.front()];
    const std::optional<Value>& last = constants_[call.children.back()];
    if (first.has_value() == last.has_value()) return std::nullopt;
    const NodeId subject = call.children[first ? 1 : 0];
    const NodeId other = call.children[first ? 0 : 1];
    const bool is_exact = constants_.type(subject) == TypeKind::Decimal;
    const Value constant =
        (is_exact ? constants_.exact(other) : constants_[other]).value_or(Value());
    if (constant.is(ValueKind::List) || constant.is(ValueKind::Null)) return std::nullopt;
    return HalfConstant{subject, constant, first.has_value()};
  }

  Facts gather_facts(NodeId id) const {
    const Node& node = schema_[id];
    if (node.kind == NodeKind::Ref) return facts_[schema_[node.declaration].body];
    Facts facts{.origin = id};
    if (is_call(node, Function::Eq)) facts.has_equalities = constants_.type(id) && split(node);
    if (is_call(node, Function::And))
      facts.has_equalities =
          facts_[node.children[0]].has_equalities || facts_[node.children[1]].has_equalities;
    if (node.kind == NodeKind::InputRef) facts.range = range_of_input(schema_.inputs[node.field]);
    if (is_call(node, Function::Add) || is_call(node, Function::Sub) ||
        is_call(node, Function::Mul))
      facts.range = range_of_call(node);
    return facts;
  }

  static std::optional<Domain> range_of_input(const Field& field) {
    if (!field.type.is(TypeKind::Integer) || !field.domain || !field.domain->is_range)
      return std::nullopt;
    Domain range = *field.domain;
    if (range.excludes_end && range.values.back().is(ValueKind::Integer))
      range.values.back() = Value::integer(range.values.back().as_integer() - 1);
    range.excludes_end = false;
    return range;
  }

  /// Adding or multiplying by a constant keeps or reverses the order, so the ends map to the ends.
  std::optional<Domain> range_of_call(const Node& call) const {
    const std::optional<HalfConstant> parts = split(call);
    std::optional<Domain> range = parts ? facts_[parts->subject].range : std::nullopt;
    if (!parts || !range) return std::nullopt;
    for (Value& end : range->values) {
      const bool whole = end.is(ValueKind::Integer) && parts->constant.is(ValueKind::Integer);
      std::array operands{end, parts->constant};
      if (parts->constant_is_first) std::swap(operands[0], operands[1]);
      end = apply(call.function, whole ? TypeKind::Integer : TypeKind::Float, operands, call.focus);
    }
    const std::partial_ordering order = compare(range->values.front(), range->values.back());
    if (order == std::partial_ordering::unordered) return std::nullopt;
    if (std::is_gt(order)) std::swap(range->values.front(), range->values.back());
    return range;
  }

  /// The equalities of a trait, left to right. None if it builds on a trait already rejected.
  std::vector<NodeId> equalities_of(NodeId body) const {
    std::vector<NodeId> equalities;
    std::set<NodeId> seen;
    for (std::vector<NodeId> pending{body}; !pending.empty();) {
      const NodeId id = facts_[pending.back()].origin;
      pending.pop_back();
      if (facts_[id].is_rejected) return {};
      if (!facts_[id].has_equalities || !seen.insert(id).second) continue;
      const Node& node = schema_[id];
      if (is_call(node, Function::Eq)) equalities.push_back(id);
      if (is_call(node, Function::And))
        pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
    }
    return equalities;
  }

  std::string subject_text(NodeId id) const {
    const Node& node = schema_[id];
    if (node.kind == NodeKind::Ref) return fmt::format("`{}`", schema_[node.declaration].name.text);
    if (node.kind != NodeKind::InputRef) return "this calculation";
    return fmt::format("`input.{}`", schema_.inputs.path_text(node.field));
  }

  Diagnostic& reject(const nast::Declaration& trait, NodeId equality, NodeId subject,
                     std::string_view reason) {
    facts_[facts_[trait.body].origin].is_rejected = true;
    facts_[equality].is_blamed = true;
    return report(diagnostics_, "unsatisfiable", trait.name.span,
                  fmt::format("the trait `{}` can never hold: {} {}", trait.name.text,
                              subject_text(subject), reason))
        .note(schema_[equality].span, "it is compared here");
  }

  void check(const nast::Declaration& trait) {
    // A path is the same subject wherever it is written; anything else only through a name.
    std::map<std::pair<FieldId, NodeId>, Value> required;
    for (const NodeId equality : equalities_of(trait.body)) {
      const auto [subject, constant, constant_is_first] =
          split(schema_[equality]).value_or(HalfConstant{});
      const Facts& facts = facts_[subject];
      const Node& origin = schema_[facts.origin];
      const bool is_path = origin.kind == NodeKind::InputRef;

      const std::optional<Domain>& domain =
          is_path ? schema_.inputs[origin.field].domain : facts.range;
      if (domain && !domain->contains(constant)) {
        reject(trait, equality, subject,
               fmt::format("is always in {}, so it is never {}", domain->text(),
                           literal_text(constant)))
            .help(domain->is_range ? "" : cure(*domain, constant));
        return;
      }
      const auto key =
          is_path ? std::pair(origin.field, NodeId{}) : std::pair(FieldId{}, facts.origin);
      const auto [earlier, is_first] = required.try_emplace(key, constant);
      if (!is_first && !equal(earlier->second, constant)) {
        reject(trait, equality, subject,
               fmt::format("cannot be both {} and {}", literal_text(earlier->second),
                           literal_text(constant)))
            .help("did you mean `|` rather than `&`?");
        return;
      }
    }
  }

  void check_against_list(NodeId id) {
    const Node& node = schema_[id];
    if (node.kind != NodeKind::Call || !is_equality(node.function)) return;
    const auto parts = constants_.type(id) && !facts_[id].is_blamed ? split(node) : std::nullopt;
    if (!parts) return;
    const Node& origin = schema_[facts_[parts->subject].origin];
    if (origin.kind != NodeKind::InputRef) return;
    const std::optional<Domain>& domain = schema_.inputs[origin.field].domain;
    if (!domain || domain->is_range || domain->contains(parts->constant)) return;
    report(diagnostics_, "outside-domain", node.focus,
           fmt::format("{} is never {}: {}", subject_text(parts->subject),
                       shortened(literal_text(parts->constant)), cure(*domain, parts->constant)))
        .note(domain->span, "its domain is here");
  }

  static std::string cure(const Domain& domain, const Value& constant) {
    std::vector<std::string_view> texts;
    for (const Value& allowed : domain.values)
      if (allowed.is(ValueKind::String)) texts.emplace_back(allowed.as_string());
    const std::string_view near =
        constant.is(ValueKind::String) ? closest_name(constant.as_string(), texts) : "";
    return fmt::format("write {}, or add it to the domain",
                       near.empty() ? "one of " + shortened(domain.text()) : dump_quoted(near));
  }

  const nast::Schema& schema_;
  const Constants& constants_;
  Diagnostics& diagnostics_;
  IdVector<NodeId, Facts> facts_;
};

}  // namespace

void check_equalities(const nast::Schema& schema, const Constants& constants,
                      Diagnostics& diagnostics) {
  EqualityChecker(schema, constants, diagnostics).run();
}

}  // namespace kumiko::sema
