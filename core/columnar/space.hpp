#pragma once

#include <compare>
#include <map>
#include <vector>

#include "core/sema/inputs.hpp"

namespace kumiko::columnar {

using sema::FieldId;
using SpaceId = Id<struct SpaceTag>;

inline constexpr int kNoLevel = -1;

/// One loop of a space: over the `array` that belongs to the element at level `parent`.
struct Level {
  FieldId array;
  int parent = kNoLevel;

  friend auto operator<=>(const Level&, const Level&) = default;
};

/// The positions at which something has a value: a list of axes without their names.
struct Space {
  std::vector<Level> levels;
  SpaceId outer;  ///< Without the last level.
  /// Whether it pairs arrays, as after `cross` and `outer`. If not, it has one position for each
  /// element of its last array, so a column over it is no longer than one of the input.
  bool is_grid = false;

  int last() const { return static_cast<int>(levels.size()) - 1; }
};

/// Interns spaces, so that two are the same exactly when their ids are.
class Spaces {
 public:
  /// No levels and one position.
  static constexpr SpaceId kScalar{0};

  Spaces() { spaces_.add({}); }

  const Space& operator[](SpaceId id) const { return spaces_[id]; }
  std::size_t size() const { return spaces_.size(); }

  SpaceId below(SpaceId outer, const Level& level) {
    const auto [entry, is_new] = known_.try_emplace({outer, level});
    if (!is_new) return entry->second;
    Space space = spaces_[outer];
    space.is_grid = space.is_grid || level.parent != space.last();
    space.outer = outer;
    space.levels.push_back(level);
    return entry->second = spaces_.add(std::move(space));
  }

 private:
  IdVector<SpaceId, Space> spaces_;
  std::map<std::pair<SpaceId, Level>, SpaceId> known_;
};

}  // namespace kumiko::columnar
