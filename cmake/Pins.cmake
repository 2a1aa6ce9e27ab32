# Sets KUMIKO_CACHE, where `./dev setup` keeps what it fetched, and KUMIKO_PINNED_<name>, the
# folder there of each pinned dependency.

if(NOT "$ENV{KUMIKO_CACHE}" STREQUAL "")
  set(KUMIKO_CACHE "$ENV{KUMIKO_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(KUMIKO_CACHE "$ENV{XDG_CACHE_HOME}/kumiko")
else()
  set(KUMIKO_CACHE "$ENV{HOME}/.cache/kumiko")
endif()

set(pins_file "${CMAKE_CURRENT_LIST_DIR}/setup/pins.sh")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pins_file}")
file(STRINGS "${pins_file}" pins REGEX "^[a-z0-9_]+_version=")
foreach(pin IN LISTS pins)
  string(REGEX MATCH "^(.+)_version=(.+)$" pin "${pin}")
  set(KUMIKO_PINNED_${CMAKE_MATCH_1} "${KUMIKO_CACHE}/${CMAKE_MATCH_1}-${CMAKE_MATCH_2}")
endforeach()
