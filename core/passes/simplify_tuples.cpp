// A tuple that is written out, as in `sum([a, b])`, need not be built only to be taken apart.

#include <algorithm>

#include "core/base/quote.hpp"
#include "core/kernels/accumulator.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/value_text.hpp"
#include "core/lir/walk.hpp"
#include "core/passes/simplify.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

constexpr Reason kTupleFolded{.code = "tuple-folded",
                              .effect = Effect::Rewritten,
                              .message = "`{subject}` is always {name}",
                              .phrase = "folded to {name}"};
constexpr Reason kSumWrittenOut{
    .code = "sum-written-out",
    .effect = Effect::Rewritten,
    .message = "`{subject}` adds its members one by one, and needs no tuple",
    .phrase = "written out as additions"};
constexpr Reason kMemberTaken{.code = "member-taken",
                              .effect = Effect::Rewritten,
                              .message = "`{subject}` is always the same member of its tuple",
                              .phrase = "cut down to one member"};
constexpr Reason kTupleStays{
    .code = "tuple-stays",
    .message =
        "not simplified: no chain of operators treats nulls and failures just as `{subject}` does"};
constexpr Reason kLongTuple{
    .code = "long-tuple",
    .message = "not simplified: `{subject}` is shorter as a fold than as a chain of additions"};
constexpr Reason kFoldFails{.code = "would-fail",
                            .message = "not folded: `{subject}` has no answer ({name})"};

constexpr std::size_t kLongestSum = 8;

/// A container might nest too deeply, and then building the tuple is what fails.
bool is_tuple_of_scalars(const Op& op) {
  return op.is(Opcode::MakeTuple) && std::ranges::none_of(op.type.members(), [](const Type& type) {
           return type.is_container() || type.is(TypeKind::Any);
         });
}

class Unpacker {
 public:
  Unpacker(Module& module, Remarks& remarks) : module_(module), remarks_(remarks) {}

  void run(Block& block) {
    std::vector<std::pair<std::size_t, Block>> insertions;
    for (std::size_t i = 0; i < block.size(); ++i) {
      Op& op = block[i];
      run(op.body);
      const auto tuple = op.operands.empty() ? tuples_.end() : tuples_.find(op.operands.front());
      if (tuple != tuples_.end()) unpack(op, tuple->second);
      if (!in_front_.empty()) insertions.emplace_back(i, std::exchange(in_front_, {}));
      if (op.is(Opcode::Const)) constants_[op.result] = convert(op.literal, op.type.kind(), {});
      if (is_tuple_of_scalars(op)) tuples_[op.result] = op.operands;
    }
    if (insertions.empty()) return;
    Block rebuilt;
    auto next = insertions.begin();
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (next != insertions.end() && next->first == i)
        std::ranges::move((next++)->second, std::back_inserter(rebuilt));
      rebuilt.push_back(std::move(block[i]));
    }
    block = std::move(rebuilt);
  }

 private:
  void unpack(Op& op, const Operands& members) {
    if (!op.is(Opcode::Call) && !op.is(Opcode::Fold)) return;
    if (op.function == Function::ArraySize || op.function == Function::Count) {
      become_constant(op, Value::integer(std::ssize(members)));
    } else if (op.function == Function::At) {
      take_member(op, members);
    } else if (op.is(Opcode::Fold)) {
      unpack_fold(op, members);
    }
  }

  void take_member(Op& at, const Operands& members) {
    const auto index = constants_.find(at.operands.back());
    if (index == constants_.end() || !index->second.is(ValueKind::Integer)) return;
    const auto position = member_position(index->second.as_integer(), members.size());
    if (!position || !remarks_.apply(kMemberTaken, at)) return;
    at.function = Function::Convert;
    at.operands = {members[*position]};
  }

  void unpack_fold(Op& op, const Operands& members) {
    std::vector<Value> values;
    for (const Reg member : members)
      if (const auto found = constants_.find(member); found != constants_.end())
        values.push_back(found->second);
    if (values.size() == members.size()) {
      become_constant(op, fold(op.function, op.type.kind(), Value::list(values), op.focus));
    } else if (op.function != Function::Sum) {
      remarks_.decline(kTupleStays, op);
    } else if (members.size() > kLongestSum) {
      remarks_.decline(kLongTuple, op);
    } else if (remarks_.apply(kSumWrittenOut, op)) {
      write_out_sum(op, members);
    }
  }

  /// The first 0 stays unless it is an integer: it makes -0.0 into 0.0, and gives the sum its type.
  void write_out_sum(Op& sum, Operands terms) {
    if (!sum.type.is(TypeKind::Integer) || terms.size() == 1)
      terms.insert(terms.begin(), add_in_front(sum, {.literal = Value::integer(0)}));
    Reg so_far = terms.front();
    for (std::size_t i = 1; i + 1 < terms.size(); ++i)
      so_far = add_in_front(
          sum, {.opcode = Opcode::Call, .function = Function::Add, .operands = {so_far, terms[i]}});
    sum.opcode = Opcode::Call;
    sum.function = Function::Add;
    sum.operands = {so_far, terms.back()};
  }

  Reg add_in_front(const Op& sum, Op op) {
    op.type = sum.type;
    op.result = module_.new_register();
    op.id = module_.new_op_id();
    op.span = sum.span;
    op.focus = sum.focus;
    op.is_helper = true;
    return in_front_.emplace_back(std::move(op)).result;
  }

  void become_constant(Op& op, Value value) {
    if (value.is(ValueKind::Fault)) {
      remarks_.decline(kFoldFails, op, nullptr, value.as_fault().reason);
    } else if (value.has_infinite_decimal()) {
      remarks_.decline(kFoldFails, op, nullptr, "no literal is an infinite decimal");
    } else if (remarks_.apply(kTupleFolded, op, nullptr, shortened(literal_text(value)))) {
      make_constant(op, std::move(value));
    }
  }

  Module& module_;
  Remarks& remarks_;
  RegisterMap<Value> constants_;
  RegisterMap<Operands> tuples_;
  Block in_front_;  ///< New ops, to stand before the one being rewritten.
};

}  // namespace

void unpack_literal_tuples(Block& body, Module& module, Remarks& remarks) {
  bool has_tuple = false;
  for_each_op(body, [&](const Op& op) { has_tuple = has_tuple || op.is(Opcode::MakeTuple); });
  if (has_tuple) Unpacker(module, remarks).run(body);
}

}  // namespace kumiko::passes
