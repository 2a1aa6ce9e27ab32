# What only the playground needs: kumiko::sdl2, kumiko::imgui, the fonts, and the static site.
# KUMIKO_HAS_PLAYGROUND says whether they are there.

set(KUMIKO_PLAYGROUND AUTO CACHE STRING "Build the playground: ON, OFF, or AUTO if its parts are found")
set(KUMIKO_HAS_PLAYGROUND OFF)
if(NOT KUMIKO_PLAYGROUND OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(search NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
find_path(KUMIKO_IMGUI_DIR imgui.cpp HINTS "${KUMIKO_PINNED_imgui}" ${search})
set(inter HINTS "${KUMIKO_PINNED_inter}" PATH_SUFFIXES share/fonts/opentype/inter)
find_file(KUMIKO_FONT_REGULAR Inter-Regular.otf ${inter} ${search})
find_file(KUMIKO_FONT_SEMIBOLD Inter-SemiBold.otf ${inter} ${search})
find_file(KUMIKO_FONT_MONO JetBrainsMono-Regular.ttf HINTS "${KUMIKO_PINNED_jetbrains_mono}"
  PATH_SUFFIXES share/fonts/truetype/jetbrains-mono ${search})
find_file(KUMIKO_FONT_CJK wqy-microhei.ttc HINTS "${KUMIKO_PINNED_wqy_microhei}"
  PATH_SUFFIXES share/fonts/truetype/wqy ${search})
find_file(KUMIKO_FONT_SYMBOLS Symbola_hint.ttf HINTS "${KUMIKO_PINNED_symbola}"
  PATH_SUFFIXES share/fonts/truetype/ancient-scripts ${search})
find_file(KUMIKO_FONT_RARE unifont_upper.otf HINTS "${KUMIKO_PINNED_unifont}"
  PATH_SUFFIXES share/fonts/opentype/unifont ${search})
# ui/app/fallback_fonts.hpp lists these. They are files beside the program, and not part of it.
set(KUMIKO_FALLBACK_FONTS "${KUMIKO_FONT_CJK}" "${KUMIKO_FONT_SYMBOLS}" "${KUMIKO_FONT_RARE}")
set(parts KUMIKO_IMGUI_DIR KUMIKO_FONT_REGULAR KUMIKO_FONT_SEMIBOLD KUMIKO_FONT_MONO
  KUMIKO_FONT_CJK KUMIKO_FONT_SYMBOLS KUMIKO_FONT_RARE)
if(NOT EMSCRIPTEN)
  find_package(SDL2 2.0.18 CONFIG QUIET)
  find_package(OpenGL QUIET)
  list(APPEND parts SDL2_FOUND OPENGL_FOUND)
endif()

foreach(part IN LISTS parts)
  if(NOT ${part} AND KUMIKO_PLAYGROUND STREQUAL "AUTO")
    message(STATUS "Leaving out the playground: ${part} is not set")
    return()
  elseif(NOT ${part})
    message(FATAL_ERROR "The playground needs ${part}. Run ./dev setup, or see docs/building.md.")
  endif()
endforeach()
set(KUMIKO_HAS_PLAYGROUND ON)

# SDL2 with OpenGL, or with WebGL 2.
add_library(kumiko::sdl2 INTERFACE IMPORTED)
if(NOT EMSCRIPTEN)
  target_link_libraries(kumiko::sdl2 INTERFACE SDL2::SDL2 OpenGL::GL ${CMAKE_DL_LIBS})
elseif(EXISTS "${KUMIKO_PINNED_sdl2}/libSDL2.a")
  target_include_directories(kumiko::sdl2 INTERFACE "${KUMIKO_PINNED_sdl2}/include")
  target_link_libraries(kumiko::sdl2 INTERFACE "${KUMIKO_PINNED_sdl2}/libSDL2.a")
else()
  # Without `./dev setup`, Emscripten fetches SDL2 itself.
  target_compile_options(kumiko::sdl2 INTERFACE -sUSE_SDL=2)
  target_link_options(kumiko::sdl2 INTERFACE -sUSE_SDL=2)
endif()

# Dear ImGui alone, which a test can drive without a window.
list(TRANSFORM KUMIKO_IMGUI_DIR APPEND / OUTPUT_VARIABLE imgui)
add_library(kumiko_imgui_core STATIC
  ${imgui}imgui.cpp ${imgui}imgui_draw.cpp ${imgui}imgui_tables.cpp ${imgui}imgui_widgets.cpp
  ${imgui}misc/cpp/imgui_stdlib.cpp)
target_include_directories(kumiko_imgui_core SYSTEM PUBLIC ${imgui} ${imgui}misc/cpp)
# WebGL cannot offset vertices, so 16-bit indices would garble any long listing.
target_compile_definitions(kumiko_imgui_core PUBLIC
  IMGUI_USE_WCHAR32 ImDrawIdx=unsigned IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS)
add_library(kumiko::imgui_core ALIAS kumiko_imgui_core)

add_library(kumiko_imgui STATIC
  ${imgui}backends/imgui_impl_sdl2.cpp ${imgui}backends/imgui_impl_opengl3.cpp)
target_include_directories(kumiko_imgui SYSTEM PUBLIC ${imgui}backends)
target_link_libraries(kumiko_imgui PUBLIC kumiko::imgui_core kumiko::sdl2)
add_library(kumiko::imgui ALIAS kumiko_imgui)

# Dear ImGui is tuned for -O2, which also builds sooner and downloads smaller than -O3.
target_compile_options(kumiko_imgui_core PRIVATE $<$<CONFIG:Release>:-O2>)

if(EMSCRIPTEN)
  target_compile_definitions(kumiko_imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
  include(Site)
endif()
