#include "core/kernels/function.hpp"

#include <algorithm>
#include <array>

namespace kumiko {
namespace {

std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(' '));
  names.remove_prefix(std::min(names.size(), name.size() + 1));
  return name;
}

}  // namespace

std::string_view name_of(Function function) {
  std::string_view names = info(function).names;
  return names.empty() ? info(function).id : take_name(names);
}

std::optional<Function> function_named(std::string_view name) {
  for (const FunctionInfo& row : functions())
    for (std::string_view names = row.names; !names.empty();)
      if (take_name(names) == name) return row.function;
  return std::nullopt;
}

std::optional<Function> function_with_id(std::string_view id) {
  for (const FunctionInfo& row : functions())
    if (row.id == id) return row.function;
  return std::nullopt;
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> all;
  for (const FunctionInfo& row : functions())
    for (std::string_view names = row.names; !names.empty();) all.push_back(take_name(names));
  return all;
}

bool can_stand_without_fn(std::string_view name) {
  constexpr auto kCallWords =
      std::to_array<std::string_view>({"select", "shift", "roll", "cross", "outer", "index",
                                       "to_decimal", "to_integer", "to_float", "to_string"});
  return std::ranges::find(kCallWords, name) != kCallWords.end();
}

std::string_view short_id(Function function) {
  const std::string_view id = info(function).id;
  return id.substr(id.find('.') + 1);
}

}  // namespace kumiko
