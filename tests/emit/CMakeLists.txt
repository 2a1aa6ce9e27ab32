kumiko_unit_test(emit SOURCES api_test.cpp emit_test.cpp ../core/support.cpp LINKS kumiko_api)

# Generated code is the same from every build, so one of them is enough to run it.
if(EMSCRIPTEN)
  add_test(NAME emit.headless COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/headless_test.mjs")
  set_property(TEST emit.headless PROPERTY ENVIRONMENT "KUMIKO_MODULE=${PROJECT_BINARY_DIR}/module")
elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  foreach(name agreement input interface)
    add_test(NAME emit.${name} COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs")
    set_property(TEST emit.${name} PROPERTY ENVIRONMENT "KUMIKO=${PROJECT_BINARY_DIR}/kumiko")
  endforeach()
endif()
