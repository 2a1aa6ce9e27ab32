#include "core/input/document.hpp"

#include "core/input/reader.hpp"
#include "core/input/value_builder.hpp"

namespace kumiko::input {

std::optional<Value> read_document(const sema::Inputs& inputs, std::string_view json, FileId file,
                                   Diagnostics& diagnostics) {
  ValueBuilder builder(inputs);
  Reader reader(inputs, json, file, builder);
  Budget budget = Budget::unlimited();
  reader.advance(budget);
  if (!reader.error()) return builder.latest();
  diagnostics.push_back(*reader.error());
  return std::nullopt;
}

}  // namespace kumiko::input
