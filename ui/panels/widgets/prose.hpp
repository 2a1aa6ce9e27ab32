#pragma once

#include <string_view>
#include <vector>

#include "ui/panels/widgets/look.hpp"

namespace kumiko::ui {

/// Prose is a message wrapped to a width, with what stands between backticks set as code if there
/// is a face for that. It refers to the text that it was made from.
class Prose {
 public:
  Prose(std::string_view text, Font font, ImFont* code_face, float width);

  [[nodiscard]] float height() const { return next_.y + line_height_; }
  [[nodiscard]] float width() const { return widest_; }
  void draw(ImVec2 corner, Colour colour) const;

 private:
  struct Piece {
    std::string_view text;
    Font font;
    ImVec2 position;
  };

  void add_words(std::string_view text, Font font);

  float width_;
  float widest_ = 0;
  float line_height_;
  ImVec2 next_;
  std::vector<Piece> pieces_;
};

}  // namespace kumiko::ui
