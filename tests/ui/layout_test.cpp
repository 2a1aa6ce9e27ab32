#include "ui/model/workspace/layout.hpp"

#include <doctest/doctest.h>

#include "ui/model/workspace/appearance.hpp"

namespace kumiko::ui {
namespace {

TEST_CASE("open columns share the room, but stay readable") {
  Layout layout(3, {0, 2});
  const std::vector shown{true, false, true};
  CHECK(layout.column_widths(shown, 1000) == std::vector<float>{500, 0, 500});
  CHECK(layout.column_widths(shown, 100).front() == Layout::kReadableColumn);
  layout.resize_column(0, 200);
  CHECK(layout.column_widths(shown, 1000) == std::vector<float>{200, 0, 800});
  layout.resize_column(0, -50);
  CHECK(layout.column_widths(shown, 1000).front() == Layout::kNarrowestColumn);
}

TEST_CASE("dividers cannot pass each other or leave the screen") {
  Layout layout(1, {});
  layout.move_divider(Divider::AfterSchema, 5);
  CHECK(layout.position(Divider::AfterSchema) < layout.position(Divider::AfterInput));
  layout.move_divider(Divider::AbovePipeline, -5);
  CHECK(layout.position(Divider::AbovePipeline) > 0);
}

TEST_CASE("the theme follows the system until someone chooses") {
  Appearance appearance{.system_theme = Theme::Dark};
  CHECK(appearance.theme() == Theme::Dark);
  appearance.toggle_theme();
  CHECK(appearance.theme() == Theme::Light);
}

TEST_CASE("text size stops at its ends") {
  Appearance appearance;
  for (int count = 0; count < 20; ++count) appearance.change_text_size(1);
  CHECK(appearance.text_scale() > 1);
  CHECK_FALSE(appearance.can_change_text_size(1));
  CHECK(appearance.can_change_text_size(-1));
}

}  // namespace
}  // namespace kumiko::ui
