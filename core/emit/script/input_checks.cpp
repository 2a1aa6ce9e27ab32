#include "core/emit/script/input_checks.hpp"

#include <algorithm>

#include "core/emit/nullable_field.hpp"
#include "core/kernels/convert.hpp"

namespace kumiko::emit::script {
namespace {

using sema::Field;
using sema::FieldId;
using sema::Inputs;

std::vector<FieldId> demanded_members(const Inputs& inputs, FieldId id) {
  std::vector<FieldId> members = inputs[id].members;
  std::erase_if(members, [&](FieldId m) { return inputs[m].demand == sema::Demand::None; });
  return members;
}

/// Whether it is, or lies in, an array or hash that is used as a value.
bool is_in_whole(const Inputs& inputs, FieldId id) {
  while (id && inputs[id].demand != sema::Demand::Whole) id = inputs[id].parent;
  return static_cast<bool>(id);
}

bool keeps_undeclared_keys(const Inputs& inputs, FieldId id) {
  return inputs[id].type.is(TypeKind::Hash) && is_in_whole(inputs, id);
}

bool holds_wrapped(const Style& style, const Inputs& inputs, FieldId id) {
  return inputs[id].type.is(TypeKind::Decimal) || is_boxed(style, inputs, id) ||
         (style.boxes_floats && keeps_undeclared_keys(inputs, id)) ||
         std::ranges::any_of(demanded_members(inputs, id),
                             [&](FieldId member) { return holds_wrapped(style, inputs, member); });
}

/// The condition that `value`, which has the field's type, is in its domain.
std::string domain_test(const Dialect& dialect, const Field& field, const std::string& value) {
  const sema::Domain& domain = *field.domain;
  const bool is_decimal = field.type.is(TypeKind::Decimal);
  const auto literal = [&](const Value& allowed) {
    return literal_operand(dialect, is_decimal ? convert(allowed, TypeKind::Decimal, {}) : allowed)
        .text;
  };
  const auto test = [&](Phrase relation, const Value& allowed) {
    if (!is_decimal) return fill(relation, {value, literal(allowed)});
    return fill(relation, {fill(dialect.compare_numbers, {value, literal(allowed)}), "0"});
  };
  if (domain.is_range) {
    return (field.type.is(TypeKind::Any) ? fill(dialect.is_number, {value}) + " && " : "") +
           test("$0 >= $1", domain.values.front()) + " && " +
           test(domain.excludes_end ? "$0 < $1" : "$0 <= $1", domain.values.back());
  }
  constexpr std::size_t kLongestChain = 16;
  const bool is_chain = is_decimal || domain.values.size() <= kLongestChain;
  std::string list;
  for (const Value& allowed : domain.values) {
    if (!list.empty()) list += is_chain ? " || " : ", ";
    list += is_chain ? test(dialect.same, allowed) : literal(allowed);
  }
  return is_chain ? "(" + list + ")" : fill(dialect.is_among, {value, list});
}

class DescriptionWriter {
 public:
  DescriptionWriter(const Program& program, const QuickTests& quick_tests, Listing& listing)
      : style_(program.style),
        dialect_(program.style.dialect),
        inputs_(program.schema.inputs),
        quick_tests_(quick_tests),
        listing_(listing) {}

  void write(FieldId id, std::string_view before, std::string_view after, std::size_t depth) {
    const Field& field = inputs_[id];
    const std::string start = fill("$0{ $1", {before, properties(id)});
    const std::string end = fill(" }$0", {after});
    const std::vector<FieldId> members = demanded_members(inputs_, id);
    if (members.empty()) return listing_.add_line(depth, start + end, field.span);
    if (field.type.is(TypeKind::Array))
      return write(members.front(), start + ", element: ", end, depth);
    listing_.add_line(depth, start + ", members: {", field.span);
    for (const FieldId member : members)
      write(member, dialect_.pair(inputs_[member].name, ""), ",", depth + 1);
    listing_.add_line(depth, "}" + end, field.span);
  }

 private:
  std::string properties(FieldId id) const {
    const Field& field = inputs_[id];
    std::string text = "type: " + dialect_.quoted(field.type.text());
    if (field.is_optional) text += ", optional: true";
    if (field.default_value) text += ", " + default_property(id, *field.default_value);
    if (field.domain) {
      text += ", domain: " + dialect_.quoted(field.domain->text()) +
              ", allows: " + fill(dialect_.predicate, {"x", domain_test(dialect_, field, "x")});
    }
    if (is_boxed(style_, inputs_, id)) text += ", boxed: true";
    if (keeps_undeclared_keys(inputs_, id))
      text += fill(R"(, others: { type: "any"$0 })", {style_.boxes_floats ? ", boxed: true" : ""});
    if (!quick_tests_[id].empty()) text += ", fits: " + quick_tests_[id];
    return text;
  }

  std::string default_property(FieldId id, const Value& value) const {
    if (is_beyond(dialect_, value)) {
      return fill(R"(get default() { throw overflow($0, "its default"); })",
                  {dialect_.quoted(inputs_[id].name)});
    }
    const bool is_in_box = value.is(ValueKind::Float) && is_boxed(style_, inputs_, id);
    return fill(is_in_box ? "default: new Number($0)" : "default: $0",
                {literal_operand(dialect_, value).text});
  }

  const Style& style_;
  const Dialect& dialect_;
  const Inputs& inputs_;
  const QuickTests& quick_tests_;
  Listing& listing_;
};

/// The condition that `value` is valid for the field as it stands; empty if no value ever is.
std::string quick_test(const Program& program, const QuickTests& functions, FieldId id,
                       const std::string& value) {
  const Inputs& inputs = program.schema.inputs;
  const Field& field = inputs[id];
  if (is_boxed(program.style, inputs, id)) return "";
  std::string test;
  switch (field.type.kind()) {
    case TypeKind::Integer: test = fill("isInteger($0)", {value}); break;
    case TypeKind::Float: test = fill("isFloat($0)", {value}); break;
    case TypeKind::String: test = fill("isString($0)", {value}); break;
    case TypeKind::Boolean: test = fill(R"(typeof $0 === "boolean")", {value}); break;
    default: return functions[id].empty() ? "" : fill("$0($1)", {functions[id], value});
  }
  if (field.domain) {
    const std::string domain = domain_test(program.style.dialect, field, value);
    test = field.type.is(TypeKind::String) ? domain : test + " && " + domain;
  }
  if (!field.is_optional || field.default_value) return test;
  // A whole array or hash has to show a null where the input has nothing.
  return fill(is_in_whole(inputs, id) ? "($0 === null || $1)" : "($0 == null || $1)",
              {value, test});
}

}  // namespace

bool is_boxed(const Style& style, const Inputs& inputs, FieldId field) {
  const Type& type = inputs[field].type;
  return style.boxes_floats &&
         (type.is(TypeKind::Any) || (type.is(TypeKind::Float) && is_in_whole(inputs, field)));
}

Doubts doubts_about_field(const Style& style, const Inputs& inputs, FieldId field) {
  const Type& type = inputs[field].type;
  // Ruby keeps the checked input for later calls, so a result gets a copy of its containers.
  const bool is_copied =
      style.dialect.keeps_input && (type.is_container() || type.is(TypeKind::Any));
  return {.null = may_be_null(inputs, field),
          .wrapped = is_copied || holds_wrapped(style, inputs, field)};
}

QuickTests write_quick_tests(Program& program, Listing& listing) {
  const Inputs& inputs = program.schema.inputs;
  QuickTests functions(inputs.size());
  std::vector<FieldId> members_first = inputs.ids();
  std::ranges::reverse(members_first);
  for (const FieldId id : members_first) {
    const Field& field = inputs[id];
    if (!field.type.is_container() || field.demand == sema::Demand::None ||
        keeps_undeclared_keys(inputs, id))
      continue;
    const bool is_array = field.type.is(TypeKind::Array);
    const std::vector<FieldId> members = demanded_members(inputs, id);
    std::vector<std::string> tests;
    tests.reserve(members.size());
    for (const FieldId member : members)
      tests.push_back(quick_test(program, functions, member,
                                 is_array ? "value[i]" : "value." + inputs[member].name));
    if (std::ranges::any_of(tests, &std::string::empty)) continue;

    functions[id] = program.names.prefixed("fits_", id == Inputs::kRoot ? "input" : field.name);
    listing.add_line(0, "");
    listing.add_line(0, fill("function $0(value) {", {functions[id]}), field.span);
    listing.add_line(1,
                     fill("if (!$0(value)) return false;", {is_array ? "Array.isArray" : "isHash"}),
                     field.span);
    const Phrase loop = is_array ? "for (let i = 0; i < value.length; i++) " : "";
    for (std::size_t i = 0; i < members.size(); ++i)
      listing.add_line(1, fill("$0if (!($1)) return false;", {loop, tests[i]}),
                       inputs[members[i]].span);
    listing.add_line(1, "return true;", field.span);
    listing.add_line(0, "}", field.span);
  }
  return functions;
}

void write_input_description(const Program& program, const QuickTests& quick_tests,
                             std::string_view before, std::string_view after, Listing& listing,
                             std::size_t depth) {
  DescriptionWriter(program, quick_tests, listing).write(Inputs::kRoot, before, after, depth);
}

}  // namespace kumiko::emit::script
