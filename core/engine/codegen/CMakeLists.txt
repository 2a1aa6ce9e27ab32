# Machine code for fused kernels.
kumiko_library(engine_codegen
  SOURCES back_ends.cpp
  LINKS kumiko_engine_loops)
if(TARGET kumiko::xbyak)
  target_sources(kumiko_engine_codegen PRIVATE avx2_assembler.cpp)
  target_link_libraries(kumiko_engine_codegen PRIVATE kumiko::xbyak)
  target_compile_definitions(kumiko_engine_codegen PRIVATE KUMIKO_HAS_ASSEMBLER)
endif()
