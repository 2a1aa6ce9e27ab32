#include "ui/model/persistence/assets.hpp"

#include <asset_files.hpp>

namespace kumiko::ui {

const std::map<std::string, std::string_view>& assets() {
  static const std::map<std::string, std::string_view> all{
#include <asset_files.inc>
  };
  return all;
}

}  // namespace kumiko::ui
