#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace kumiko::emit::script {

/// Gives out names for variables and functions that both JavaScript and Ruby accept, each once.
class Names {
 public:
  /// Ends in a digit, as no keyword, helper or global does, and starts with a small letter, since
  /// Ruby takes any other for a constant. Most registers' names are like that already.
  std::string numbered(std::string_view wanted);
  /// `prefix` must keep the name apart from keywords, helpers and globals.
  std::string prefixed(std::string_view prefix, std::string_view wanted);

 private:
  std::string unique(std::string name);

  std::unordered_set<std::string> taken_;
};

}  // namespace kumiko::emit::script
