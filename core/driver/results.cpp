#include "core/driver/results.hpp"

#include "core/base/quote.hpp"

namespace kumiko::driver {

std::string Results::json() const {
  std::string text = "{";
  for (const Output& output : outputs) {
    if (text.size() > 1) text += ',';
    append_json_string(text, output.name);
    text += ':';
    text += output.json;
  }
  text += '}';
  return text;
}

}  // namespace kumiko::driver
