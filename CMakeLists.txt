cmake_minimum_required(VERSION 3.25)
project(Kumiko VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A compiler and playground for the Kumi language")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
option(BUILD_TESTING "Build the tests" ON)
enable_testing()

include(GNUInstallDirs)
include(CompilerFlags)
include(Targets)
include(Dependencies)
include(Playground)

add_subdirectory(core)
add_subdirectory(ui)
if(EMSCRIPTEN)
  add_subdirectory(ui/headless)
endif()
if(EMSCRIPTEN AND KUMIKO_HAS_PLAYGROUND)
  add_subdirectory(web)
endif()
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

install(FILES LICENSE NOTICES.txt DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/kumiko")
