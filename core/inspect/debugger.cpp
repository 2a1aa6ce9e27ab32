#include "core/inspect/debugger.hpp"

namespace kumiko::inspect {
namespace {

using interp::Interpreter;
using namespace lir;

}  // namespace

Debugger::Debugger(std::shared_ptr<const Code> code, Value input, std::vector<DeclarationId> wanted)
    : code_(std::move(code)), input_(std::move(input)), wanted_(std::move(wanted)) {
  restart();
}

void Debugger::restart() {
  interpreter_.emplace(code_->module, input_, wanted_);
  next_ = interpreter_->next_op();
}

void Debugger::go_to(std::uint64_t executed) {
  if (executed < interpreter_->total_executed()) restart();
  has_arrived_ = [this, executed] { return interpreter_->total_executed() >= executed; };
}

void Debugger::leave(bool whole_loop) {
  const std::vector<Interpreter::Position> from = interpreter_->position();
  if (from.empty()) return go_to(interpreter_->total_executed() + 1);
  const std::uint64_t entries = interpreter_->times_executed(from.back().loop->id);
  has_arrived_ = [this, from, entries, whole_loop] {
    const std::vector<Interpreter::Position> now = interpreter_->position();
    const Op* loop = from.back().loop;
    if (now.size() < from.size() || now[from.size() - 1].loop != loop) return true;
    if (interpreter_->times_executed(loop->id) != entries) return true;
    return !whole_loop && now[from.size() - 1].iteration != from.back().iteration;
  };
}

void Debugger::run_to(OpId op) {
  has_arrived_ = [this, op, start = interpreter_->total_executed()] {
    return next_->id == op && interpreter_->total_executed() > start;
  };
}

bool Debugger::advance(Budget budget) {
  for (; has_arrived_ && next_ != nullptr && !has_arrived_(); next_ = interpreter_->next_op()) {
    if (budget.exhausted()) return false;
    budget.spend(2 * Interpreter::kCostOfOp);
    interpreter_->step();
  }
  has_arrived_ = nullptr;
  return true;
}

std::vector<Reg> Debugger::registers_in_scope() const {
  std::vector<Reg> registers;
  if (next_ == nullptr) return registers;
  const auto add_before = [&](const Block& block, const Op* end) {
    for (const Op* op = block.data(); op != end; ++op)
      if (op->result && !op->is(Opcode::Loop)) registers.push_back(op->result);
  };
  const Block* block = &code_->module[interpreter_->declaration()].body;
  for (const Interpreter::Position& open : interpreter_->position()) {
    add_before(*block, open.loop);
    registers.insert(registers.end(), {open.loop->result, open.loop->index});
    block = &open.loop->body;
  }
  add_before(*block, next_);
  return registers;
}

Watch::Watch(std::shared_ptr<const Code> code, Value input, OpId op, Reg reg, std::size_t most)
    : code_(std::move(code)),
      watched_(*code_->index().find(op)),
      reg_(reg),
      most_(most),
      interpreter_(code_->module, std::move(input), {&watched_.declaration, 1}) {}

bool Watch::advance(Budget budget) {
  const Op& watched = *watched_.op;
  // A loop's own registers change with each iteration, and not when the loop is entered.
  const bool follows_iterations = watched.is(Opcode::Loop) && reg_ != watched.operands.front();
  for (; readings_.size() <= most_; budget.spend(Interpreter::kCostOfOp)) {
    const Op* next = interpreter_.next_op();
    if (next == nullptr) return true;
    if (budget.exhausted()) return false;
    const bool is_due = next == (follows_iterations ? watched.body.data() : &watched);
    if (is_due) readings_.push_back({interpreter_.position(), interpreter_.value_of(reg_)});
    interpreter_.step();
    if (is_due && !follows_iterations) readings_.back().value = interpreter_.value_of(reg_);
  }
  return true;
}

}  // namespace kumiko::inspect
