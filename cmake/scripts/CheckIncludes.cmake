# Fails if one of FILES includes a header of core or ui from outside the ALLOWED folders.
cmake_minimum_required(VERSION 3.25)

foreach(file IN LISTS FILES)
  file(STRINGS "${file}" lines REGEX "^#include \"(core|ui)/")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "\"((.*)/[^/]*)\"" quoted "${line}")
    if(NOT "${ROOT}/${CMAKE_MATCH_2}" IN_LIST ALLOWED)
      message(SEND_ERROR "${file} includes ${CMAKE_MATCH_1}, but its library is not built on "
        "${CMAKE_MATCH_2}. Move the code, or add that library to LINKS if it is a lower layer.")
    endif()
  endforeach()
endforeach()
