#include "ui/cli/json_difference.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/quote.hpp"

namespace kumiko::cli {
namespace {

using nlohmann::json;

/// A container is not spelt out, since it may be very large or very deep.
std::string describe(const json& value) {
  if (value.is_array()) return "an array of " + std::to_string(value.size());
  return value.is_object() ? "an object" : shortened(value.dump());
}

bool same_scalar(const json& recorded, const json& actual) {
  if (!recorded.is_number_float())
    return recorded.is_primitive() && !actual.is_number_float() && recorded == actual;
  if (!actual.is_number()) return false;
  const auto a = recorded.get<double>();
  const auto b = actual.get<double>();
  return std::fabs(a - b) <= std::max(1e-12, 1e-9 * std::max(std::fabs(a), std::fabs(b)));
}

std::optional<std::string> difference(const json& recorded, const json& actual,
                                      const std::string& path) {
  if (recorded.is_array() && actual.is_array() && recorded.size() == actual.size()) {
    for (std::size_t i = 0; i < recorded.size(); ++i)
      if (auto found = difference(recorded[i], actual[i], path + "[" + std::to_string(i) + "]"))
        return found;
    return std::nullopt;
  }
  if (recorded.is_object() && actual.is_object()) {
    const std::string prefix = path.empty() ? "" : path + ".";
    for (const auto& [key, value] : actual.items())
      if (!recorded.contains(key)) return "`" + prefix + key + "` is not recorded";
    for (const auto& [key, value] : recorded.items()) {
      if (!actual.contains(key))
        return "`" + prefix + key + "` is recorded, but is not in the results";
      if (auto found = difference(value, actual[key], prefix + key)) return found;
    }
    return std::nullopt;
  }
  if (same_scalar(recorded, actual)) return std::nullopt;
  return (path.empty() ? "the output" : "`" + path + "`") + " is " + describe(actual) + ", but " +
         describe(recorded) + " is recorded";
}

}  // namespace

std::optional<std::string> json_difference(std::string_view recorded, std::string_view actual) {
  json wanted;
  try {
    wanted = json::parse(recorded);
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();
    return "this is not JSON:" + std::string(reason.substr(reason.find(']') + 1));
  }
  return difference(wanted, json::parse(actual), "");
}

}  // namespace kumiko::cli
