#pragma once

#include <compare>
#include <map>
#include <vector>

#include "core/columnar/space.hpp"
#include "core/sema/snast.hpp"

namespace kumiko::columnar {

using ViewId = Id<struct ViewTag>;

struct Shift {
  int level = kNoLevel;
  std::int64_t offset = 0;
  snast::ShiftPolicy policy = snast::ShiftPolicy::Zero;
  bool fills_with_null = false;  ///< Where there is nothing to read; otherwise with zero.

  friend auto operator<=>(const Shift&, const Shift&) = default;
};

/// Takes a position to one in `space`, either by a shift or by picking some of its levels.
struct ViewStep {
  SpaceId space;
  std::vector<int> picks;
  Shift shift;

  bool is_shift() const { return shift.level != kNoLevel; }
  friend auto operator<=>(const ViewStep&, const ViewStep&) = default;
};

/// Says, for each position of the space `from`, which position of the space `to` it reads. This is
/// the one mechanism behind broadcasting, `shift`, `cross` and `outer`.
struct View {
  SpaceId from;
  SpaceId to;
  std::vector<ViewStep> steps;
  int shifts = 0;

  bool is_identity() const { return steps.empty(); }
  bool reads_one_value() const { return to == Spaces::kScalar && shifts == 0; }
  friend auto operator<=>(const View&, const View&) = default;
};

/// Interns views.
class Views {
 public:
  const View& operator[](ViewId id) const { return views_[id]; }

  ViewId identity(SpaceId space) { return intern({.from = space, .to = space}); }
  /// Level `i` of `to` stands where level `picks[i]` of `from` does.
  ViewId projection(SpaceId from, SpaceId to, std::vector<int> picks);
  ViewId to_scalar(SpaceId from) { return projection(from, Spaces::kScalar, {}); }
  ViewId shift(SpaceId space, const Shift& shift);
  /// Goes through `first`, and on from there through `second`.
  ViewId compose(ViewId first, ViewId second);

 private:
  ViewId intern(View view);

  IdVector<ViewId, View> views_;
  std::map<View, ViewId> known_;
};

}  // namespace kumiko::columnar
