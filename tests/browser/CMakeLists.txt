foreach(name display files keeping keyboard playground study)
  add_test(NAME browser.${name} COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs")
  set_property(TEST browser.${name} PROPERTY ENVIRONMENT "KUMIKO_SITE=${KUMIKO_SITE_DIR}")
endforeach()
