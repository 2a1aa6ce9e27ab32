#include "core/base/source_check.hpp"

#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/base/utf8.hpp"

namespace kumiko {

bool check_source_text(std::string_view text, FileId file, Diagnostics& diagnostics) {
  if (text.size() > limits::kSourceBytes) {
    report(diagnostics, "limit", {file},
           fmt::format("the file is larger than {} MiB", limits::kSourceBytes >> 20));
    return false;
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    report(diagnostics, "syntax", {file}, "the file is empty")
        .help("the smallest schema is `schema do input do end end`");
    return false;
  }
  if (const std::string_view problem = utf16_problem(text); !problem.empty()) {
    report(diagnostics, "encoding", {file}, fmt::format("the file {}", problem))
        .help("save it with the encoding UTF-8");
    return false;
  }
  const std::size_t invalid = utf8::find_invalid(text);
  if (invalid == std::string_view::npos) return true;
  const auto offset = static_cast<std::uint32_t>(invalid);
  report(diagnostics, "encoding", {file, offset, offset + 1},
         fmt::format("the file is not valid UTF-8: it has the byte 0x{:02X} here",
                     static_cast<unsigned char>(text[invalid])))
      .help("save it with the encoding UTF-8");
  return false;
}

}  // namespace kumiko
