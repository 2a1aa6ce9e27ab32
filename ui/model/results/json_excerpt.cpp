#include "ui/model/results/json_excerpt.hpp"

#include "core/base/quote.hpp"
#include "core/kernels/value_text.hpp"
#include "ui/model/language/json_token.hpp"

namespace kumiko::ui {
namespace {

/// Writes one array of a result, or at the result's rank one value. It stops once past `room`.
void append_start(std::string& json, const engine::Result& result, std::size_t level,
                  std::size_t index, std::size_t room) {
  if (level == result.shape->rank()) {
    append_json(json, result.values.at(index));
    return;
  }
  const std::vector<std::uint32_t>& starts = result.shape->starts[level];
  json += '[';
  for (std::size_t at = starts[index]; at < starts[index + 1] && json.size() <= room; ++at) {
    if (at > starts[index]) json += ',';
    append_start(json, result, level + 1, at, room);
  }
  json += ']';
}

}  // namespace

std::string json_excerpt(std::string_view json, std::size_t room) {
  if (json.size() <= room) return std::string(json);
  json = json.substr(0, room);
  std::size_t cut = 0;
  std::string open;
  std::string open_at_cut;
  for (std::string_view token = json_token(json, 0); !token.empty();
       token = json_token(json, end_of(token, json))) {
    if (token == "[" || token == "{") open += token == "[" ? ']' : '}';
    if ((token == "]" || token == "}") && !open.empty()) open.pop_back();
    if (token != "[" && token != "{" && token != ",") continue;
    cut = end_of(token, json);
    open_at_cut = open;
  }
  return std::string(json.substr(0, cut)) + "…" +
         std::string(open_at_cut.rbegin(), open_at_cut.rend());
}

ResultsExcerpt results_excerpt(const engine::Snapshot& snapshot, std::size_t room) {
  ResultsExcerpt excerpt{.json = "{"};
  for (const engine::Result& result : snapshot.results) {
    std::string start;
    append_start(start, result, 0, 0, room);
    if (start.size() > room) excerpt.cut_outputs.push_back(result.name());
    if (excerpt.json.size() > 1) excerpt.json += ',';
    append_json_string(excerpt.json, result.name());
    excerpt.json += ':' + json_excerpt(start, room);
  }
  excerpt.json += '}';
  return excerpt;
}

}  // namespace kumiko::ui
