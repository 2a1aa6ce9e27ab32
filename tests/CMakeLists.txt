kumiko_library(test_main SOURCES test_main.cpp LINKS kumiko::doctest)
target_compile_definitions(kumiko_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Under clang 22, doctest would name tests by their line numbers, which clash within a batch.
target_compile_definitions(kumiko_test_main PUBLIC DOCTEST_COUNTER=__COUNTER__)
target_compile_options(kumiko_test_main PRIVATE -O0)

# A sanitizer's own exit status is 1, which a test of the command would take for a user's error.
set(KUMIKO_SANITIZER_ENVIRONMENT ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1)

foreach(area toolchain core engine inspect scripts emit cli docs conformance mlir ui)
  add_subdirectory(${area})
endforeach()

add_subdirectory(fuzz)

# The browser and desktop tests run apart from the rest, chosen by a label.
if(KUMIKO_HAS_PLAYGROUND)
  set(platform desktop)
  if(EMSCRIPTEN)
    set(platform browser)
  endif()
  add_subdirectory(${platform})
  set_property(DIRECTORY ${platform} PROPERTY LABELS ${platform})
endif()
