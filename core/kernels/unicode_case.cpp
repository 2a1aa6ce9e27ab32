#include "core/kernels/unicode_case.hpp"

#include <algorithm>
#include <span>
#include <unicode_case_tables.hpp>

#include "core/base/utf8.hpp"

namespace kumiko {
namespace {

/// In ASCII, just the 26 letters from `first_letter` change, each by one bit.
std::string map_case(std::string_view text, char first_letter,
                     std::span<const unicode::CaseMapping> table) {
  std::string mapped;
  mapped.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    if (const char c = text[at]; static_cast<unsigned char>(c) < 0x80) {
      mapped += c >= first_letter && c < first_letter + 26 ? static_cast<char>(c ^ 0x20) : c;
      ++at;
      continue;
    }
    const utf8::Decoded next = utf8::decode(text, at);
    at += next.size;
    const auto row = std::ranges::lower_bound(table, next.code, {}, &unicode::CaseMapping::from);
    if (row == table.end() || row->from != next.code) {
      utf8::append(mapped, next.code);
      continue;
    }
    for (const char32_t code : row->to)
      if (code != 0) utf8::append(mapped, code);
  }
  return mapped;
}

}  // namespace

std::string upcase(std::string_view text) { return map_case(text, 'a', unicode::kUpper); }
std::string downcase(std::string_view text) { return map_case(text, 'A', unicode::kLower); }

}  // namespace kumiko
