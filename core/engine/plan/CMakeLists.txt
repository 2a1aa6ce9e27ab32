# The planner, which lowers SNAST to a graph of nodes and groups them into pipelines.
kumiko_library(engine_plan
  SOURCES container_access.cpp graph.cpp index_map.cpp loop_choice.cpp lowering.cpp move.cpp
    plan.cpp record.cpp schedule.cpp
  LINKS kumiko_engine_loops
  PRIVATE_LINKS kumiko::fmt)
