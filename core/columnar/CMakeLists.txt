kumiko_library(columnar
  SOURCES
    chunk.cpp column.cpp container_access.cpp elementwise.cpp evaluator.cpp feedback.cpp
    float_sums.cpp formula.cpp geometry.cpp graph.cpp heap.cpp json_text.cpp lane_loops.cpp
    loop_choice.cpp lowering.cpp marks.cpp move.cpp pieces.cpp plan.cpp record.cpp reduction.cpp
    schedule.cpp simd.cpp simd_loops.cpp snapshot.cpp snapshot_taker.cpp snapshot_writer.cpp
    sweep_runner.cpp table_reader.cpp view.cpp workload.cpp writer.cpp
  LINKS kumiko_input
  PRIVATE_LINKS kumiko::fmt)

# The same loops once more for each wider instruction set; simd.cpp chooses at run time.
if(NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  foreach(extension avx2 avx512dq)
    add_library(kumiko_loops_${extension} OBJECT simd_loops.cpp)
    kumiko_own_code(kumiko_loops_${extension})
    target_compile_options(kumiko_loops_${extension} PRIVATE -m${extension})
    target_compile_definitions(kumiko_loops_${extension} PRIVATE KUMIKO_LOOPS_FOR_AVX)
    target_sources(kumiko_columnar PRIVATE $<TARGET_OBJECTS:kumiko_loops_${extension}>)
  endforeach()
  target_compile_definitions(kumiko_columnar PRIVATE KUMIKO_HAS_AVX_LOOPS)
endif()
if(TARGET kumiko::xbyak)
  target_sources(kumiko_columnar PRIVATE avx2_assembler.cpp)
  target_link_libraries(kumiko_columnar PRIVATE kumiko::xbyak)
  target_compile_definitions(kumiko_columnar PRIVATE KUMIKO_HAS_ASSEMBLER)
endif()
set_source_files_properties(avx2_assembler.cpp simd_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
