#pragma once

#include <imgui.h>

#include <memory>

#include "ui/panels/widgets/look.hpp"
#include "ui/panels/widgets/rect.hpp"

namespace kumiko::ui {

/// A picture is pixels that are drawn as one quad, however many cells they show. The ImGui context
/// must outlive it, and there is room for one picture in a frame.
class Picture {
 public:
  static constexpr int kSide = 2048;

  Picture() = default;
  ~Picture();
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;

  Colour* row(int y);
  /// Draws the top left corner, as large as it has been filled.
  void draw(const Rect& rect, int width, int height);

 private:
  std::unique_ptr<ImTextureData> texture_;
};

}  // namespace kumiko::ui
