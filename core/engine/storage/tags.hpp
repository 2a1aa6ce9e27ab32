#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/engine/storage/cell.hpp"
#include "core/kernels/value.hpp"

/// The low half of a tag says what happened: 1 for null, or the number of a fault. The high half
/// says where in the input the null stands that is to blame, if one is. So a million failed
/// positions share one Fault, and a JSON path is worked out only for the error that is reported.
namespace kumiko::engine {

inline constexpr Tag kNull = 1;
inline constexpr Tag kCauseBits = 0xFFFFFFFF;

inline bool is_null(Tag tag) { return (tag & kCauseBits) == kNull; }
inline bool is_fault(Tag tag) { return (tag & kCauseBits) > kNull; }

/// No null stands at offset 0, where the document opens.
inline Tag origin_at(std::uint32_t offset) { return Tag{offset} << 32; }
inline Tag origin_of(Tag tag) { return tag & ~kCauseBits; }

/// Translates between tags and the null or fault values that they stand for.
class TagTable {
 public:
  explicit TagTable(FileId input_file) : input_file_(input_file) {}

  /// 0 for an ordinary value. Past `limits::kDistinctFaults` it throws a LimitError.
  Tag tag(const Value& value);
  /// The origin of a null has its span, but no path yet.
  Value value(Tag tag) const;

 private:
  FileId input_file_;
  std::vector<Value> faults_;
  std::map<std::tuple<FileId, std::uint32_t, std::uint32_t, std::string_view>, Tag> known_;
};

}  // namespace kumiko::engine
