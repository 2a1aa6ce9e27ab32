#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"
#include "core/lir/module.hpp"

namespace kumiko::passes {

/// Why a pass made a rewrite, or declined it. One table in remarks.cpp words them.
enum class Reason : std::uint8_t {
  // Applied.
  ScalarHoisted,
  Inlined,
  CopyShared,
  SameValue,
  Reordered,
  Fused,
  Unused,
  Invariant,
  Folded,
  BranchKnown,
  // Declined.
  OtherPosition,
  WouldRepeatLoops,
  WouldSinkLoop,
  SharesOutputLoop,
  OverBudget,
  OtherCollection,
  WorkBetween,
  NeedsFinishedResult,
  WouldFail,
};

constexpr bool is_applied(Reason reason) { return reason < Reason::OtherPosition; }

struct Remark {
  Reason reason;
  lir::OpId subject;
  Span span;
  lir::OpId cause;  ///< The op that made it so, if there is one.
  Span cause_span;
  std::string name;  ///< The declaration or axis concerned, if there is one.
};

class Remarks {
 public:
  void add(Reason reason, const lir::Op& subject, const lir::Op* cause = nullptr,
           std::string name = "") {
    add({reason, subject.id, subject.span, cause != nullptr ? cause->id : lir::OpId{},
         cause != nullptr ? cause->span : Span{}, std::move(name)});
  }
  void add(Remark remark) { all_.push_back(std::move(remark)); }
  const std::vector<Remark>& all() const { return all_; }

 private:
  std::vector<Remark> all_;
};

/// The remarks of one pass in the author's words.
Diagnostics word_remarks(const Remarks& remarks, std::string_view pass, const SourceSet& sources);

}  // namespace kumiko::passes
