#pragma once

#include <string>
#include <string_view>

#include "core/base/encoding.hpp"

namespace kumiko {

/// How a file spells its text. It is told from a file's bytes, so that saving can keep it.
struct TextFormat {
  Encoding encoding = Encoding::Utf8;
  std::string_view line_end = "\n";

  /// Where a file mixes its line ends, the commonest is taken.
  static TextFormat of(const std::string& bytes);
  /// The bytes for UTF-8 text, which may have any line ends.
  [[nodiscard]] std::string encode(std::string_view text) const;
};

}  // namespace kumiko
