#pragma once

#include <SDL.h>
#include <imgui.h>

#include <memory>

namespace kumiko::ui {

/// A window is an SDL window, or the page's canvas, with an ImGui context that draws into it.
class Window {
 public:
  /// Throws `std::runtime_error`, with SDL's reason, if there is no display or no OpenGL.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] SDL_Window* handle() const { return window_.get(); }

  /// Passes pointer and window events on to ImGui. It never sees keys: the model takes those.
  void feed(const SDL_Event& event);
  void start_frame();
  /// Clearing costs far less than drawing the background would, where there is no GPU.
  void present(ImU32 background);
  /// Forgets every OpenGL object, so that the next frame makes them again.
  void drop_graphics();

 private:
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_;
};

}  // namespace kumiko::ui
