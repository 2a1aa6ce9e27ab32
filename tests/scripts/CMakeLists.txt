kumiko_unit_test(scripts SOURCES api_test.cpp limits_test.cpp LINKS kumiko_inspect kumiko_processes)
# Under Node, the engine is a file beside the program.
set_target_properties(test_scripts PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The command line's test grades under Node too.
if(NOT EMSCRIPTEN)
  kumiko_unit_test(grading SOURCES grading_test.cpp LINKS kumiko_files kumiko_sandbox)
  if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    set_property(TEST unit.grading APPEND PROPERTY ENVIRONMENT KUMIKO_GRADE_EVERY=5)
  endif()
endif()
