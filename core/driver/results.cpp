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

Diagnostic out_of_memory(FileId input_file) {
  return {.code = "limit",
          .message = "there is not enough memory to run the schema on this input",
          .span = {input_file}};
}

}  // namespace kumiko::driver
