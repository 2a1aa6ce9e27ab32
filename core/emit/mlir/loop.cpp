#include "core/emit/mlir/loop.hpp"

#include <fmt/format.h>

namespace kumiko::emit::mlir {
namespace {

void add_to_list(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace

Loop::Loop(Body& body, Range range, std::string_view stem, bool is_parallel,
           const std::vector<Operand*>& carried)
    : body_(body),
      range_(std::move(range)),
      is_parallel_(is_parallel),
      position_(body.fresh(stem)) {
  const auto carry = [&](Name& name, std::string_view type, std::string_view argument) {
    carried_.push_back({&name, type, name, body.fresh(argument), argument != "acc"});
    name = carried_.back().argument;
  };
  for (Operand* operand : carried) {
    carry(operand->name, operand->type(), "acc");
    carry(operand->null, "i1", "acc_null");
    carry(operand->failed, "i1", "acc_failed");
  }
  header_ = body.open("");
}

Operand Loop::index() const {
  return {
      .shape = Shape::Integer,
      .name = body_.cast("arith.index_cast", body_.minus(position_, range_.begin), "index", "i64"),
      .facts = {.bits = kLengthBits, .inside = range_.end, .position = position_}};
}

void Loop::close() {
  std::string results;
  std::string arguments;
  std::string yielded;
  std::string types;
  for (const Carried& part : carried_) {
    // A flag that the body has left alone need not be carried.
    if (*part.current == part.argument && part.is_flag) {
      *part.current = part.initial;
      continue;
    }
    add_to_list(yielded, *part.current);
    *part.current = body_.fresh("result");
    add_to_list(results, *part.current);
    add_to_list(arguments, part.argument + " = " + part.initial);
    add_to_list(types, part.type);
  }
  const Name one = body_.index(1);
  std::string header =
      fmt::format("scf.for {} = {} to {} step {}", position_, range_.begin, range_.end, one);
  if (!results.empty()) {
    header = fmt::format("{} = {} iter_args({}) -> ({})", results, header, arguments, types);
    body_.effect(fmt::format("scf.yield {} : {}", yielded, types));
  } else if (is_parallel_) {
    header = fmt::format("scf.parallel ({}) = ({}) to ({}) step ({})", position_, range_.begin,
                         range_.end, one);
    body_.effect("scf.reduce");
  }
  body_.rewrite(header_, header + " {");
  body_.close();
}

}  // namespace kumiko::emit::mlir
