kumiko_library(test_main SOURCES test_main.cpp LINKS kumiko::doctest)
target_compile_definitions(kumiko_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(kumiko_test_main PRIVATE -O0)

foreach(area toolchain core engine cli ui)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt")
    add_subdirectory(${area})
  endif()
endforeach()
