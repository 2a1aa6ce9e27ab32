#include "ui/app/window.hpp"

#include <SDL_opengl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace kumiko::ui {
namespace {

struct GlVersion {
  int profile;
  int major;
  int minor;
  const char* shaders;
};

#ifdef __EMSCRIPTEN__
constexpr GlVersion kGl{SDL_GL_CONTEXT_PROFILE_ES, 3, 0, "#version 300 es"};
#else
constexpr GlVersion kGl{SDL_GL_CONTEXT_PROFILE_CORE, 3, 2, "#version 150"};
#endif

void require(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::runtime_error("cannot " + what + ": " + SDL_GetError());
}

SDL_Window* create_window() {
  require(SDL_Init(SDL_INIT_VIDEO) == 0, "open the display");
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, kGl.profile);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, kGl.major);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kGl.minor);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  SDL_Rect room{0, 0, 1440, 900};
  SDL_GetDisplayUsableBounds(0, &room);
  SDL_Window* window = SDL_CreateWindow(
      "Kumiko", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, std::min(1440, room.w),
      std::min(900, room.h), SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  require(window != nullptr, "open a window");
  return window;
}

}  // namespace

Window::Window()
    : window_(create_window(), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
  require(context_ != nullptr, "start OpenGL");
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
  require(ImGui_ImplOpenGL3_Init(kGl.shaders), "load OpenGL");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  context_.reset();
  window_.reset();
  SDL_Quit();
}

void Window::feed(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    // ImGui also polls the pointer, and X11's answer is old if a program has moved it.
    SDL_Event arrival{.motion = {.type = SDL_MOUSEMOTION,
                                 .windowID = event.button.windowID,
                                 .which = event.button.which,
                                 .x = event.button.x,
                                 .y = event.button.y}};
    ImGui_ImplSDL2_ProcessEvent(&arrival);
  }
  const bool is_keyboard =
      event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_TEXTINPUT;
  if (!is_keyboard) ImGui_ImplSDL2_ProcessEvent(&event);
}

void Window::start_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
}

void Window::present(ImU32 background) {
  const ImVec4 colour = ImColor(background);
  glClearColor(colour.x, colour.y, colour.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_.get());
}

void Window::drop_graphics() { ImGui_ImplOpenGL3_DestroyDeviceObjects(); }

}  // namespace kumiko::ui
