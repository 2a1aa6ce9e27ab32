#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Paths such as `items[2].price`. The document itself has the empty path.
namespace kumiko::input {

void append_key(std::string& path, std::string_view key);
void append_position(std::string& path, std::size_t position);

/// The path of the value at `offset`, found by scanning up to it; that much must be valid JSON.
/// Only an error needs a path, so readers keep offsets and pay for this once.
std::string path_at(std::string_view json, std::size_t offset);

}  // namespace kumiko::input
