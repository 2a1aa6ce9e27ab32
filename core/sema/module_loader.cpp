#include "core/sema/module_loader.hpp"

namespace kumiko {

std::string module_path(std::string_view module_name) {
  const auto is_upper = [&](std::size_t i) {
    return module_name[i] >= 'A' && module_name[i] <= 'Z';
  };
  const auto is_lower = [&](std::size_t i) {
    return i < module_name.size() && module_name[i] >= 'a' && module_name[i] <= 'z';
  };
  std::string path;
  for (std::size_t i = 0; i < module_name.size(); ++i) {
    if (module_name[i] == ':') {
      if (!path.ends_with('/')) path += '/';
      continue;
    }
    // A capital starts a word, except inside a run of them: `USTax` is `us_tax`.
    const bool is_separated = path.empty() || path.ends_with('/') || path.ends_with('_');
    if (is_upper(i) && !is_separated && (!is_upper(i - 1) || is_lower(i + 1))) path += '_';
    path += is_upper(i) ? static_cast<char>(module_name[i] - 'A' + 'a') : module_name[i];
  }
  return path + ".kumi";
}

}  // namespace kumiko
