#include "ui/model/layout.hpp"

#include <doctest/doctest.h>

namespace kumiko::ui {
namespace {

constexpr float kSpine = Layout::kSpineWidth;

TEST_CASE("open columns share the room, but stay readable") {
  Layout layout(3, {0, 2});
  CHECK(layout.column_widths(1000 + kSpine) == std::vector<float>{500, kSpine, 500});
  CHECK(layout.column_widths(100).front() == Layout::kReadableColumn);
  layout.resize_column(0, 200);
  CHECK(layout.column_widths(1000 + kSpine) == std::vector<float>{200, kSpine, 800});
  layout.resize_column(0, -50);
  CHECK(layout.column_widths(1000).front() == Layout::kNarrowestColumn);
}

TEST_CASE("dividers cannot pass each other or leave the screen") {
  Layout layout(1, {});
  layout.move_divider(Divider::AfterSchema, 5);
  CHECK(layout.position(Divider::AfterSchema) < layout.position(Divider::AfterInput));
  layout.move_divider(Divider::AbovePipeline, -5);
  CHECK(layout.position(Divider::AbovePipeline) > 0);
}

TEST_CASE("the theme follows the system until someone chooses") {
  Layout layout(1, {});
  layout.follow_system_theme(Theme::Dark);
  CHECK(layout.theme() == Theme::Dark);
  layout.toggle_theme();
  layout.follow_system_theme(Theme::Dark);
  CHECK(layout.theme() == Theme::Light);
}

TEST_CASE("text size stops at its ends") {
  Layout layout(1, {});
  const float usual = layout.text_size();
  for (int count = 0; count < 20; ++count) layout.change_text_size(1);
  CHECK(layout.text_size() > usual);
  CHECK_FALSE(layout.can_change_text_size(1));
  CHECK(layout.can_change_text_size(-1));
}

}  // namespace
}  // namespace kumiko::ui
