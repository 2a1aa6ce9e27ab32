# The executor, which takes chunks through the pipelines of a plan.
kumiko_library(engine_exec
  SOURCES chunk.cpp elementwise.cpp evaluator.cpp kernel_fusion.cpp pieces.cpp pipeline_runner.cpp
    reduction.cpp workload.cpp
  LINKS kumiko_engine_plan kumiko_engine_codegen
  PRIVATE_LINKS kumiko::fmt)
