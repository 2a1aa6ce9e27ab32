#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/source.hpp"

namespace kumiko {

/// Finds the schema that an `import` names. It is given a relative path made only of letters,
/// digits and `_`, such as "rates/retail_tax.kumi" for `Rates::RetailTax`.
using ModuleLoader = std::function<std::optional<SourceFile>(const std::string& path)>;

/// The path for a module name.
std::string module_path(std::string_view module_name);

}  // namespace kumiko
