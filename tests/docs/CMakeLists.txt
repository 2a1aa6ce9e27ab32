if(NOT EMSCRIPTEN AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_test(NAME manual COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/manual_test.mjs")
  set_property(TEST manual PROPERTY ENVIRONMENT "KUMIKO=${PROJECT_BINARY_DIR}/kumiko")
endif()
