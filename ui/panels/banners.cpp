#include "ui/model/view/save_status.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kLeastHeight = 40;

/// Banners stand at the bottom, so that the text being typed does not move.
void draw_banner(Frame& frame, Rect& body, const Banner& banner, bool can_be_dismissed) {
  const ScopedId id(banner.text.c_str());
  const float offer = banner.offer ? button_width(frame, banner.offer->label) : 0;
  const Prose prose(banner.text, frame.fonts.body, frame.fonts.code,
                    std::max(body.width() - offer - 88, 80.0F));
  Rect strip = body.cut_bottom(std::max(kLeastHeight, prose.height() + 16));
  const Colour colour = banner.is_failure ? frame.palette.error : frame.palette.accent;
  fill(strip, with_opacity(colour, 0.1F));
  rule(strip, Edge::Top, with_opacity(colour, 0.4F));

  strip.cut_left(4);
  draw_icon(banner.is_failure ? Icon::Alert : Icon::Check, strip.cut_left(28).centre(), colour);
  prose.draw({strip.left, strip.centre().y - prose.height() / 2}, frame.palette.text);
  strip.cut_left(prose.width() + kPadding);
  if (banner.offer &&
      text_button(frame, Rect::around(strip.cut_left(offer).centre(), offer, kButtonSize),
                  banner.offer->label))
    frame.actions.insert(frame.actions.end(), banner.offer->actions.begin(),
                         banner.offer->actions.end());
  if (can_be_dismissed &&
      icon_button(frame, strip.cut_right(kButtonSize + 8), Icon::Close, "Dismiss"))
    frame.actions.emplace_back(ViewCommand::DismissBanner);
}

}  // namespace

void draw_banners(Frame& frame, Rect& body) {
  const Playground& model = frame.model;
  for (const Banner& warning : storage_warnings(model)) draw_banner(frame, body, warning, false);
  if (model.session().is_stopped()) {
    draw_banner(frame, body,
                {"Evaluation was stopped before it finished. An edit starts it again.", true,
                 Choice{"Run", {RunCommand::Resume}}},
                false);
  }
  if (model.banner()) draw_banner(frame, body, *model.banner(), true);
}

}  // namespace kumiko::ui
