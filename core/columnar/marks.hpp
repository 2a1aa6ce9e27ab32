#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/columnar/cell.hpp"
#include "core/kernels/value.hpp"

/// The low half of a mark says what happened: 1 for null, or the number of a fault. The high half
/// says where in the input the null stands that is to blame, if one is. So a million failed
/// positions share one Fault, and a JSON path is worked out only for the error that is reported.
namespace kumiko::columnar {

inline constexpr Mark kNull = 1;
inline constexpr Mark kCauseBits = 0xFFFFFFFF;

inline bool is_null(Mark mark) { return (mark & kCauseBits) == kNull; }
inline bool is_fault(Mark mark) { return (mark & kCauseBits) > kNull; }

/// No null stands at offset 0, where the document opens.
inline Mark origin_at(std::uint32_t offset) { return Mark{offset} << 32; }
inline Mark origin_of(Mark mark) { return mark & ~kCauseBits; }

/// Translates between marks and the null or fault values that they stand for.
class Marks {
 public:
  explicit Marks(FileId input_file) : input_file_(input_file) {}

  /// 0 for an ordinary value. Past `limits::kDistinctFaults` it throws a LimitError.
  Mark mark(const Value& value);
  /// The origin of a null has its span, but no path yet.
  Value value(Mark mark) const;

 private:
  FileId input_file_;
  std::vector<Value> faults_;
  std::map<std::tuple<FileId, std::uint32_t, std::uint32_t, std::string_view>, Mark> known_;
};

}  // namespace kumiko::columnar
