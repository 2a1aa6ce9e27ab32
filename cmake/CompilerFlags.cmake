# Flags for everything that is compiled, and the warnings for our own code.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or Sanitize" FORCE)
endif()

# A fused multiply-add rounds once where two operations round twice, so contraction would make
# results depend on the processor. Without errno, sqrt is one instruction and can be vectorised.
add_compile_options(-ffp-contract=off -fno-math-errno)

# g++ spends a tenth of its time on collecting garbage, unless it may use 512 MB before it starts.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB)
  # The pinned Binaryen is older than the one Emscripten names, and works.
  add_link_options(-Wno-version-check)
  # An engine compiles a whole function when it is first called, and optimises it only for its next
  # call. So merging functions, as Binaryen likes to, delays both the start and full speed.
  add_link_options(
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0,--flexible-inline-max-function-size=0)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(KUMIKO_SANITIZERS address,undefined,float-cast-overflow CACHE STRING "What -fsanitize is given")
  set(sanitizers -fsanitize=${KUMIKO_SANITIZERS} -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

option(KUMIKO_FUZZ "Let libFuzzer see which branches are taken; needs clang" OFF)
if(KUMIKO_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize=fuzzer-no-link>)
endif()

option(KUMIKO_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})
set(KUMIKO_WARNINGS
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These guess from optimised code, and guess wrong inside std::string, std::variant and Boost.
  list(APPEND KUMIKO_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
    -Wno-stringop-overread -Wno-array-bounds)
  # This one takes a source file in a batch for a header.
  list(APPEND KUMIKO_WARNINGS -Wno-subobject-linkage)
endif()
if(KUMIKO_WARNINGS_AS_ERRORS)
  list(APPEND KUMIKO_WARNINGS -Werror)
endif()

find_program(KUMIKO_CCACHE ccache)
if(KUMIKO_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # With paths made relative to the checkout, clones share their hits.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros "${KUMIKO_CCACHE}")
endif()
