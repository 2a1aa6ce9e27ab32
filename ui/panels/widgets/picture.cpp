#include "ui/panels/widgets/picture.hpp"

#include <imgui_internal.h>

namespace kumiko::ui {

Picture::~Picture() {
  if (!texture_) return;
  ImGui::UnregisterUserTexture(texture_.get());
  ImGui::GetPlatformIO().Textures.find_erase(texture_.get());
}

Colour* Picture::row(int y) {
  if (!texture_) {
    texture_ = std::make_unique<ImTextureData>();
    texture_->Create(ImTextureFormat_RGBA32, kSide, kSide);
    ImGui::RegisterUserTexture(texture_.get());
  }
  return static_cast<Colour*>(texture_->GetPixelsAt(0, y));
}

void Picture::draw(const Rect& rect, int width, int height) {
  // It has no id until the renderer has made it, nor after the graphics context was lost.
  const bool is_made = texture_->GetTexID() != ImTextureID_Invalid;
  texture_->SetStatus(is_made ? ImTextureStatus_WantUpdates : ImTextureStatus_WantCreate);
  texture_->UpdateRect = {0, 0, static_cast<unsigned short>(width),
                          static_cast<unsigned short>(height)};
  texture_->Updates.resize(0);
  texture_->Updates.push_back(texture_->UpdateRect);
  ImGui::GetWindowDrawList()->AddImage(
      texture_->GetTexRef(), rect.min(), rect.max(), {0, 0},
      {static_cast<float>(width) / kSide, static_cast<float>(height) / kSide});
}

}  // namespace kumiko::ui
