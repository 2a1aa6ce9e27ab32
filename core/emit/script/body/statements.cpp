#include "core/emit/script/body/statements.hpp"

#include <algorithm>

namespace kumiko::emit::script {
namespace {

/// `x * x` would ask twice whether x is null.
std::vector<Guard> without_repeats(const std::vector<Guard>& guards) {
  std::vector<Guard> distinct;
  for (const Guard& guard : guards)
    if (std::ranges::count(distinct, guard.condition, &Guard::condition) == 0)
      distinct.push_back(guard);
  return distinct;
}

}  // namespace

void Statements::line(std::string_view text) {
  listing_.add_line(depth_ + loops_.size(), text, op_->span, op_->id.index);
}

void Statements::open_loop(const Operand& array, std::string_view index) {
  line(fill(dialect_.loop, {index, array.text}));
  loops_.push_back({array.reg});
}

void Statements::close_loop() {
  for (const Guard& guard : loops_.back().passed)
    registers_.at(guard.reg).may.*guard.rules_out = true;
  loops_.pop_back();
  line(dialect_.end);
}

bool Statements::is_in_loop_over(lir::Reg array) const {
  return array && std::ranges::count(loops_, array, &Loop::array) > 0;
}

Operand Statements::store(Phrase statement, const std::string& name, Step step, bool is_needed) {
  std::vector<std::string> lines;
  if (is_needed) {
    throw_at_once(step.guards);
  } else {
    for (const Guard& guard : without_repeats(step.guards))
      lines.push_back(guard.condition + " ? " + guard.error + " :");
    if (step.throws) step.expression = fill(dialect_.attempt, {step.expression});
    if (step.throws || !lines.empty()) step.result.may.failure = true;
  }
  if (lines.empty()) {
    line(fill(statement, {name, step.expression}));
  } else {
    // One case to a line.
    const std::size_t hole = statement.find(" $1");
    line(fill(statement.substr(0, hole), {name}));
    for (const std::string& text : lines) line("  " + text);
    line(" " + fill(statement.substr(hole), {name, step.expression}));
  }
  step.result.text = name;
  return std::move(step.result);
}

void Statements::throw_at_once(const std::vector<Guard>& guards) {
  for (const Guard& guard : without_repeats(guards)) {
    line(fill(dialect_.throw_if, {guard.condition, guard.error}));
    if (!guard.reg) continue;
    registers_.at(guard.reg).may.*guard.rules_out = false;
    if (!loops_.empty()) loops_.back().passed.push_back(guard);
  }
}

void Statements::remember(lir::Reg reg, Operand operand) {
  operand.reg = reg;
  registers_[reg] = std::move(operand);
}

}  // namespace kumiko::emit::script
