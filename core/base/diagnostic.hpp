#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/span.hpp"

namespace kumiko {

enum class Severity : std::uint8_t { Error, Remark };

/// A second place that helps to understand a diagnostic.
struct Note {
  Span span;
  std::string message;
};

/// A mistake in the user's files, or a remark from a pass. The command line and the editor only
/// render it.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string code;  ///< A stable name for the kind of mistake, such as "unknown-name".
  std::string message;
  Span span;
  std::vector<Note> notes;
  std::string hint;
  std::string pass;      ///< Remarks only: who speaks.
  bool applied = false;  ///< Remarks only: whether the rewrite was made.

  Diagnostic& note(const Span& where, std::string text) {
    notes.push_back({where, std::move(text)});
    return *this;
  }
  Diagnostic& help(std::string text) {
    hint = std::move(text);
    return *this;
  }
};

using Diagnostics = std::vector<Diagnostic>;

/// Adds an error, and returns it so that notes and a hint can follow.
inline Diagnostic& report(Diagnostics& to, std::string code, const Span& span,
                          std::string message) {
  return to.emplace_back(
      Diagnostic{.code = std::move(code), .message = std::move(message), .span = span});
}

/// A fault of Kumiko's own, never of the user's files.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace kumiko
