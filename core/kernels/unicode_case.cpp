#include "core/kernels/unicode_case.hpp"

#include <algorithm>
#include <span>
#include <unicode_case_tables.hpp>

#include "core/base/utf8.hpp"

namespace kumiko {
namespace {

std::string map_case(std::string_view text, std::span<const unicode::CaseMapping> table) {
  std::string mapped;
  mapped.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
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

std::string upcase(std::string_view text) { return map_case(text, unicode::kUpper); }
std::string downcase(std::string_view text) { return map_case(text, unicode::kLower); }

}  // namespace kumiko
