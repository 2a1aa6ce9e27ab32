#include "core/emit/mlir/body.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "core/base/ascii.hpp"
#include "core/kernels/number_text.hpp"

namespace kumiko::emit::mlir {
namespace {

void collect_names(std::string_view text, std::unordered_set<Name>& names) {
  for (std::size_t at = text.find_first_of("%@"); at < text.size();) {
    std::size_t end = at + 1;
    while (end < text.size() && (is_word_character(text[end]) || text[end] == '.')) ++end;
    names.emplace(text.substr(at, end - at));
    at = text.find_first_of("%@", end);
  }
}

}  // namespace

std::string identifier(std::string_view text) {
  std::string word(text);
  for (char& c : word)
    if (!is_word_character(c)) c = '_';
  return word;
}

std::string float_literal(double value) {
  if (std::isfinite(value)) return float_text(value);
  return fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(value));
}

void add_lines(Listing& listing, std::size_t depth, std::string_view text, const Span& source,
               std::uint32_t subject) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    listing.add_line(depth, line, source, subject);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
}

Name Names::fresh(const std::string& stem) {
  const Name plain = "%" + stem;
  Name name = plain;
  while (uses_.contains(name)) name = fmt::format("{}_{}", plain, ++uses_[plain]);
  uses_.emplace(name, 0);
  return name;
}

Body::Body() : scopes_(1) {
  constant("true", "true");
  constant("false", "false");
}

void Body::attribute_to(const Span& source, std::uint32_t subject, std::string_view stem) {
  source_ = source;
  subject_ = subject;
  stem_ = stem;
}

Name Body::fresh(std::string_view stem) {
  return names_.fresh(identifier(stem.empty() ? stem_ : stem));
}

Body::Statement Body::statement(std::size_t depth, std::string text, Name result) const {
  return {depth, std::move(text), std::move(result), source_, subject_};
}

Name Body::pure(const std::string& calculation, std::string_view stem) {
  for (const auto& scope : scopes_)
    if (const auto known = scope.find(calculation); known != scope.end()) return known->second;
  Name name = fresh(stem);
  statements_.push_back(statement(scopes_.size(), name + " = " + calculation, name));
  scopes_.back().emplace(calculation, name);
  return name;
}

void Body::define_first(const Name& name, const std::string& calculation) {
  prologue_.push_back(statement(1, name + " = " + calculation, name));
}

std::size_t Body::effect(std::string text) {
  statements_.push_back(statement(scopes_.size(), std::move(text)));
  return statements_.size() - 1;
}

void Body::rewrite(std::size_t statement, std::string text) {
  statements_[statement].text = std::move(text);
}

std::size_t Body::open(std::string header) {
  const std::size_t number = effect(std::move(header));
  scopes_.emplace_back();
  return number;
}

void Body::close(std::string footer) {
  scopes_.pop_back();
  effect(std::move(footer));
}

Name Body::constant(const std::string& literal, const std::string& stem) {
  const auto [known, is_new] = scopes_.front().try_emplace(literal);
  if (is_new) {
    known->second = fresh(stem);
    constants_.push_back(
        statement(1, known->second + " = arith.constant " + literal, known->second));
  }
  return known->second;
}

Name Body::index(std::int64_t value) {
  return constant(fmt::format("{} : index", value), fmt::format("c{}", value));
}

Name Body::integer(std::int64_t value) {
  return constant(fmt::format("{} : i64", value), fmt::format("c{}_i64", value));
}

Name Body::floating(double value) {
  return constant(float_literal(value) + " : f64", "f" + float_text(value));
}

Name Body::zero(std::string_view type) {
  if (type == "i1") return kFalse;
  if (type == "f64") return floating(0);
  return type == "i64" ? integer(0) : index(0);
}

Name Body::binary(std::string_view op, const Name& a, const Name& b, std::string_view type) {
  return pure(fmt::format("{} {}, {} : {}", op, a, b, type));
}

Name Body::compare(std::string_view predicate, const Name& a, const Name& b,
                   std::string_view type) {
  return binary(fmt::format("arith.cmp{} {},", type == "f64" ? 'f' : 'i', predicate), a, b, type);
}

Name Body::cast(std::string_view op, const Name& value, std::string_view from,
                std::string_view to) {
  return pure(fmt::format("{} {} : {} to {}", op, value, from, to));
}

Name Body::load(const Name& column, const std::string& subscripts, const std::string& column_type,
                std::string_view type, const Name& missing, std::string_view stem) {
  const std::string load = fmt::format("memref.load {}[{}] : {}", column, subscripts, column_type);
  if (missing == kFalse) return pure(load, stem);
  // No other name has the form of `%.cell`, and each of its definitions has a region to itself.
  return pure(
      fmt::format(
          "scf.if {0} -> ({1}) {{\n  scf.yield {2} : {1}\n}} else {{\n  %.cell = {3}\n  scf.yield "
          "%.cell : {1}\n}}",
          missing, type, zero(type), load),
      stem);
}

Name Body::both(const Name& a, const Name& b) {
  if (a == kFalse || b == kTrue || a == b) return a;
  if (b == kFalse || a == kTrue) return b;
  return binary("arith.andi", a, b, "i1");
}

Name Body::either(const Name& a, const Name& b) {
  if (a == kTrue || b == kFalse || a == b) return a;
  if (b == kTrue || a == kFalse) return b;
  return binary("arith.ori", a, b, "i1");
}

Name Body::negation(const Name& flag) {
  if (flag == kTrue) return kFalse;
  return flag == kFalse ? kTrue : binary("arith.xori", flag, kTrue, "i1");
}

Name Body::choose(const Name& condition, const Name& a, const Name& b, std::string_view type) {
  if (condition == kTrue || a == b) return a;
  if (condition == kFalse) return b;
  if (b == kFalse) return both(condition, a);
  if (a == kTrue) return either(condition, b);
  return binary(fmt::format("arith.select {},", condition), a, b, type);
}

Name Body::plus(const Name& position, const Name& distance) {
  return distance == index(0) ? position : binary("arith.addi", position, distance, "index");
}

Name Body::minus(const Name& position, const Name& distance) {
  return distance == index(0) ? position : binary("arith.subi", position, distance, "index");
}

std::unordered_set<Name> Body::prune() {
  std::unordered_set<Name> used;
  // Backwards, so that a statement's users have been seen before it.
  for (std::vector<Statement>* part : {&statements_, &prologue_, &constants_}) {
    for (std::size_t i = part->size(); i-- > 0;) {
      Statement& statement = (*part)[i];
      statement.is_used = statement.result.empty() || used.contains(statement.result);
      if (statement.is_used) collect_names(statement.text, used);
    }
  }
  return used;
}

void Body::write(Listing& listing) const {
  for (const std::vector<Statement>* part : {&constants_, &prologue_, &statements_})
    for (const Statement& statement : *part)
      if (statement.is_used)
        add_lines(listing, statement.depth, statement.text, statement.source, statement.subject);
}

}  // namespace kumiko::emit::mlir
