#include "ui/model/commands/dialog.hpp"

#include <doctest/doctest.h>

namespace kumiko::ui {
namespace {

TEST_CASE("a filter highlights the choice that it names in whole, or else the first that matches") {
  OpenDialog dialog(
      std::make_shared<const Dialog>(Dialog{.choices = {{"Loop fusion", {}},
                                                        {"9. Loop fusion", {OpenExample{0}}},
                                                        {"Loop fusion", {OpenExample{1}}}},
                                            .field = Dialog::Field::Filter}));
  dialog.filter("loop fus");
  CHECK(dialog.item(dialog.highlighted().value()).label == "9. Loop fusion");
  dialog.filter("loop FUSION");
  CHECK(dialog.choice_count() == 2);
  CHECK(dialog.highlighted() == 1);
}

}  // namespace
}  // namespace kumiko::ui
