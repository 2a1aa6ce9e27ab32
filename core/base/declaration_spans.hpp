#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/base/span.hpp"

namespace kumiko {

/// Says in whose text a span stands, and what call is written there. An operation keeps its span
/// wherever it is copied or moved, so messages can always use its author's own names.
class DeclarationSpans {
 public:
  void add(std::string name, const Span& span) { entries_.push_back({std::move(name), span}); }
  void add_call(std::string_view text, const Span& focus) {
    calls_.try_emplace({focus.file, focus.begin, focus.end}, text);
  }

  std::string_view name_at(const Span& span) const {
    for (const Entry& entry : entries_)
      if (entry.span.contains(span)) return entry.name;
    return {};
  }

  /// The call as a message names it, such as "`avg`" or "`+` (add)"; empty if none is known there.
  std::string_view call_at(const Span& focus) const {
    const auto found = calls_.find({focus.file, focus.begin, focus.end});
    return found == calls_.end() ? std::string_view() : found->second;
  }

 private:
  struct Entry {
    std::string name;
    Span span;
  };
  std::vector<Entry> entries_;
  std::map<std::tuple<FileId, std::uint32_t, std::uint32_t>, std::string> calls_;
};

}  // namespace kumiko
