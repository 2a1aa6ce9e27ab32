# cmake -DDATABASE=FOLDER -DOUTPUT=HEADER -P WriteCaseTables.cmake
# Writes the full upper and lower case mappings of the Unicode Character Database as C++ tables.
cmake_minimum_required(VERSION 3.25)

# Records that `from` maps to the code points `to` in `table`, replacing an earlier mapping.
macro(record table from to)
  if(NOT "${to}" STREQUAL "")
    # Padded to one width, the keys sort as text in numeric order.
    string(LENGTH "${from}" digits)
    math(EXPR missing "6 - ${digits}")
    string(REPEAT 0 ${missing} key)
    string(APPEND key "${from}")
    set(${table}_${key} "${to}")
    if("${to}" STREQUAL "${from}")
      list(REMOVE_ITEM ${table} ${key})
    else()
      list(APPEND ${table} ${key})
    endif()
  endif()
endmacro()

# Fields 12 and 13 are the one-to-one mappings. Most lines have neither.
file(STRINGS "${DATABASE}/UnicodeData.txt" lines REGEX "[0-9A-F];[0-9A-F]*;?[0-9A-F]*$")
foreach(line IN LISTS lines)
  list(GET line 0 code)
  list(GET line 12 upper)
  list(GET line 13 lower)
  record(kUpper "${code}" "${upper}")
  record(kLower "${code}" "${lower}")
endforeach()

# "code; lower; title; upper; # name". A line with a fifth field depends on language or context.
file(STRINGS "${DATABASE}/SpecialCasing.txt" lines
  REGEX "^[0-9A-F]+;[0-9A-F ]+;[0-9A-F ]+;[0-9A-F ]+; #")
foreach(line IN LISTS lines)
  string(REPLACE "; " ";" line "${line}")
  list(GET line 0 code)
  list(GET line 1 lower)
  list(GET line 3 upper)
  record(kUpper "${code}" "${upper}")
  record(kLower "${code}" "${lower}")
endforeach()

set(text "// Generated from the Unicode Character Database by WriteCaseTables.cmake.
#pragma once

namespace kumiko::unicode {

/// Unused places of `to` are 0. The tables are sorted by `from`.
struct CaseMapping {
  char32_t from;
  char32_t to[3];
};
")
foreach(table kUpper kLower)
  list(REMOVE_DUPLICATES ${table})
  list(SORT ${table})
  string(APPEND text "\ninline constexpr CaseMapping ${table}[] = {\n")
  foreach(key IN LISTS ${table})
    string(REPLACE " " ", 0x" targets "${${table}_${key}}")
    string(APPEND text "    {0x${key}, {0x${targets}}},\n")
  endforeach()
  string(APPEND text "};\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}\n}  // namespace kumiko::unicode\n")
