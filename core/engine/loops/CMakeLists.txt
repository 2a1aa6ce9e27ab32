# Prebuilt vectorised loops, each of which does one operation on a chunk.
kumiko_library(engine_loops
  SOURCES float_sums.cpp lane_loops.cpp simd.cpp simd_loops.cpp
  LINKS kumiko_engine_storage)

# The same loops once more for each wider instruction set; simd.cpp chooses at run time.
if(NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  foreach(extension avx2 avx512dq)
    add_library(kumiko_loops_${extension} OBJECT simd_loops.cpp)
    kumiko_own_code(kumiko_loops_${extension})
    target_compile_options(kumiko_loops_${extension} PRIVATE -m${extension})
    target_compile_definitions(kumiko_loops_${extension} PRIVATE KUMIKO_LOOPS_FOR_AVX)
    target_sources(kumiko_engine_loops PRIVATE $<TARGET_OBJECTS:kumiko_loops_${extension}>)
  endforeach()
  target_compile_definitions(kumiko_engine_loops PRIVATE KUMIKO_HAS_AVX_LOOPS)
endif()
set_source_files_properties(simd_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
