#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kumiko::cli {

/// The first place at which results differ from those recorded, in words, if they do. Floats may
/// differ by 1e-9 relative or 1e-12 absolute, and keys may come in any order.
std::optional<std::string> json_difference(std::string_view recorded, std::string_view actual);

}  // namespace kumiko::cli
