#pragma once

#include <string>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/base/source.hpp"
#include "ui/cli/options.hpp"

namespace kumiko::cli {

/// A script's text without the control characters with which it could give a terminal orders.
std::string printable(std::string_view text);

/// Results go to standard output, and everything else to standard error.
class Console {
 public:
  /// Long output is printed in pieces of about this many bytes.
  static constexpr std::size_t kMostUnprinted = std::size_t{1} << 16;

  explicit Console(bool json) : json_(json) {}

  /// Throws a FileError if the text cannot be written.
  static void print(std::string_view text);
  static bool prints_to_terminal();

  /// Gives UserFault if any of the diagnostics is an error.
  Status report(const Diagnostics& diagnostics, const SourceSet& sources);
  void report_error(std::string code, std::string message, std::string hint = "");
  /// A line for people, which the JSON format leaves out.
  void say(std::string_view line) const;

  /// In the JSON format, writes all that was reported, as one array.
  void finish() const;

 private:
  bool json_;
  std::string json_items_;
};

}  // namespace kumiko::cli
