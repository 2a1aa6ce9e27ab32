# Keeps the dependencies between folders running one way. Includes start at the root of the project,
# so the compiler would accept any of them; this makes the build refuse one that no link allows.

# Records what a library is built on, and checks the includes of its folders against that.
# KUMIKO_LAYERS lists the library and all of ours below it, and KUMIKO_FOLDERS its own folders.
function(kumiko_check_layers target sources links)
  set(files "")
  set(folders "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    list(APPEND files "${source}")
    cmake_path(GET source PARENT_PATH folder)
    list(APPEND folders "${folder}")
  endforeach()
  list(REMOVE_DUPLICATES folders)

  set(layers ${target})
  list(FILTER links INCLUDE REGEX "^kumiko_")
  foreach(link IN LISTS links)
    # This fails for a library that is declared later, so the links cannot form a cycle.
    get_property(below TARGET ${link} PROPERTY KUMIKO_LAYERS)
    list(APPEND layers ${below})
  endforeach()
  list(REMOVE_DUPLICATES layers)
  set_target_properties(${target} PROPERTIES KUMIKO_LAYERS "${layers}" KUMIKO_FOLDERS "${folders}")

  set(allowed "")
  foreach(layer IN LISTS layers)
    get_target_property(theirs ${layer} KUMIKO_FOLDERS)
    list(APPEND allowed ${theirs})
  endforeach()
  list(TRANSFORM folders APPEND "/*.hpp" OUTPUT_VARIABLE patterns)
  file(GLOB headers CONFIGURE_DEPENDS ${patterns})
  foreach(header IN LISTS headers)
    # Where two libraries share a folder, a header belongs to the one that has its source.
    cmake_path(REPLACE_EXTENSION header .cpp OUTPUT_VARIABLE source)
    if(source IN_LIST files OR NOT EXISTS "${source}")
      list(APPEND files "${header}")
    endif()
  endforeach()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/CheckIncludes.cmake")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.layers")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${files}"
      "-DALLOWED=${allowed}" -P "${script}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${files} "${script}"
    COMMENT "Checking the includes of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stamp}")
endfunction()

# Sets `variable` to all of our libraries that a target is built on.
function(kumiko_libraries_below variable target)
  get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^kumiko_")
  set(below "")
  foreach(link IN LISTS links)
    get_property(layers TARGET ${link} PROPERTY KUMIKO_LAYERS)
    list(APPEND below ${layers})
  endforeach()
  list(REMOVE_DUPLICATES below)
  set(${variable} ${below} PARENT_SCOPE)
endfunction()
