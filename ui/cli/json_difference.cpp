#include "ui/cli/json_difference.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/quote.hpp"
#include "core/kernels/decimal.hpp"

namespace kumiko::cli {
namespace {

using nlohmann::json;

constexpr std::size_t kMostDifferences = 10;

/// A container is not spelt out, since it may be very large or very deep.
std::string describe(const json& value) {
  if (value.is_array()) return "an array of " + std::to_string(value.size());
  return value.is_object() ? "an object" : shortened(value.dump());
}

bool are_close(double a, double b) {
  return std::fabs(a - b) <= std::max(1e-12, 1e-9 * std::max(std::fabs(a), std::fabs(b)));
}

bool same_scalar(const json& recorded, const json& actual, Numbers numbers) {
  if (numbers == Numbers::ByValue && recorded.is_number()) {
    if (actual.is_number_float()) return are_close(recorded.get<double>(), actual.get<double>());
    if (const auto decimal = Decimal::parse(actual.is_string() ? actual.get<std::string>() : ""))
      return are_close(recorded.get<double>(), decimal->to_float());
  }
  if (!recorded.is_number_float())
    return recorded.is_primitive() && !actual.is_number_float() && recorded == actual;
  return actual.is_number() && are_close(recorded.get<double>(), actual.get<double>());
}

void compare(const json& recorded, const json& actual, const std::string& path, Numbers numbers,
             std::vector<std::string>& found) {
  if (found.size() > kMostDifferences) return;
  if (recorded.is_array() && actual.is_array() && recorded.size() == actual.size()) {
    for (std::size_t i = 0; i < recorded.size(); ++i)
      compare(recorded[i], actual[i], path + "[" + std::to_string(i) + "]", numbers, found);
  } else if (recorded.is_object() && actual.is_object()) {
    const std::string prefix = path.empty() ? "" : path + ".";
    for (const auto& [key, value] : actual.items())
      if (!recorded.contains(key)) found.push_back("`" + prefix + key + "` is not recorded");
    for (const auto& [key, value] : recorded.items()) {
      if (actual.contains(key)) {
        compare(value, actual[key], prefix + key, numbers, found);
      } else {
        found.push_back("`" + prefix + key + "` is recorded, but is not in the results");
      }
    }
  } else if (!same_scalar(recorded, actual, numbers)) {
    found.push_back((path.empty() ? "the output" : "`" + path + "`") + " is " + describe(actual) +
                    ", but " + describe(recorded) + " is recorded");
  }
}

}  // namespace

std::vector<std::string> json_differences(std::string_view recorded, std::string_view actual,
                                          Numbers numbers) {
  json wanted;
  try {
    wanted = json::parse(recorded);
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();
    return {"this is not JSON:" + std::string(reason.substr(reason.find(']') + 1))};
  }
  std::vector<std::string> found;
  compare(wanted, json::parse(actual), "", numbers, found);
  if (found.size() > kMostDifferences) {
    found.resize(kMostDifferences);
    found.emplace_back("and more");
  }
  return found;
}

std::vector<std::string> json_keys(std::string_view text) {
  const json object = json::parse(text, nullptr, false);
  std::vector<std::string> keys;
  if (object.is_object())
    for (const auto& [key, value] : object.items()) keys.push_back(key);
  return keys;
}

}  // namespace kumiko::cli
