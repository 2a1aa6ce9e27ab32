# Hands over to the toolchain file of the Emscripten that `./dev setup` chose, or else of the one
# on the PATH.

include("${CMAKE_CURRENT_LIST_DIR}/Pins.cmake")
find_program(KUMIKO_EMXX em++ NO_CACHE NO_CMAKE_FIND_ROOT_PATH
  HINTS "${KUMIKO_PINNED_emscripten}/root" PATHS "$ENV{EMSDK}/upstream/emscripten")
if(NOT KUMIKO_EMXX)
  message(FATAL_ERROR "Emscripten was not found. Run ./dev setup, or put em++ on the PATH.")
endif()
file(REAL_PATH "${KUMIKO_EMXX}" KUMIKO_EMXX)
cmake_path(GET KUMIKO_EMXX PARENT_PATH EMSCRIPTEN_ROOT_PATH)
include("${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake")
