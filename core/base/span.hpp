#pragma once

#include <cstdint>

#include "core/base/id.hpp"

namespace kumiko {

using FileId = Id<struct FileTag>;

/// The bytes `begin` up to `end` of a source file. Without a file it points nowhere.
struct Span {
  FileId file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool contains(const Span& other) const {
    return file == other.file && begin <= other.begin && other.end <= end;
  }
  /// From the start of this span to the end of a later one.
  Span through(const Span& last) const { return {file, begin, last.end}; }
  friend bool operator==(const Span&, const Span&) = default;
};

}  // namespace kumiko
