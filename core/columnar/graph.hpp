#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "core/columnar/term.hpp"

namespace kumiko::columnar {

/// The terms of a plan. Equal terms are one term, and each comes after its operands.
class Graph {
 public:
  Spaces spaces;
  Views views;

  /// The reference stays valid as the graph grows.
  const Term& operator[](TermId id) const { return terms_[id.index]; }
  std::size_t size() const { return terms_.size(); }

  /// Gives the terms added from now on their origin.
  void set_origin(const Span& origin) { origin_ = origin; }

  TermId add(Term term);
  /// The same value at every position of a space. It may be null in any kind.
  TermId constant(const Value& value, Kind kind, SpaceId space = Spaces::kScalar);
  TermId call(Function function, Kind kind, std::vector<TermId> operands, const Span& site = {});

  /// The value of a term that is the same constant everywhere.
  const Value* constant_of(TermId id) const;

  /// Tuples and recomputed grids multiply terms. Once this is true they are boxed and stored.
  bool is_crowded() const { return size() > kRoomyTerms; }

 private:
  static constexpr std::size_t kRoomyTerms = 200'000;

  std::deque<Term> terms_;
  std::unordered_map<std::string, TermId> known_;
  Span origin_;
};

}  // namespace kumiko::columnar
