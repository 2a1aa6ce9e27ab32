#include "core/emit/script/program/names.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"

namespace kumiko::emit::script {

std::string Names::numbered(std::string_view wanted) {
  std::string name(wanted);
  if (name.empty() || name.front() < 'a' || name.front() > 'z') name.insert(0, "v_");
  if (!is_digit(name.back())) name += "_1";
  return unique(std::move(name));
}

std::string Names::prefixed(std::string_view prefix, std::string_view wanted) {
  return unique(std::string(prefix) + std::string(wanted));
}

std::string Names::unique(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !is_word_character(c); }, '_');
  std::string free = name;
  for (int copy = 2; !taken_.insert(free).second; ++copy) free = name + "_" + std::to_string(copy);
  return free;
}

}  // namespace kumiko::emit::script
