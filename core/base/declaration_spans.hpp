#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/span.hpp"

namespace kumiko {

/// Says in whose text a span stands. An operation keeps its span wherever it is copied or moved,
/// so messages can always name the declaration that its author wrote it in.
class DeclarationSpans {
 public:
  void add(std::string name, const Span& span) { entries_.push_back({std::move(name), span}); }

  std::string_view name_at(const Span& span) const {
    for (const Entry& entry : entries_)
      if (entry.span.contains(span)) return entry.name;
    return {};
  }

 private:
  struct Entry {
    std::string name;
    Span span;
  };
  std::vector<Entry> entries_;
};

}  // namespace kumiko
