# A project of its own, since `./dev test package` moves the other build folders away.
cmake_minimum_required(VERSION 3.25)
project(KumikoPackageTests LANGUAGES NONE)
enable_testing()

foreach(name native npm site fetch_content)
  add_test(NAME package.${name} COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs")
  set_tests_properties(package.${name} PROPERTIES ENVIRONMENT "KUMIKO_PACKAGES=${PACKAGES}")
endforeach()
# This one compiles the core again. The other native builds use g++, and clang is quicker.
set_tests_properties(package.fetch_content PROPERTIES RUN_SERIAL ON ENVIRONMENT "CXX=${CLANG}")
