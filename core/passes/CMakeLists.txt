kumiko_library(passes
  SOURCES
    const_prop.cpp
    cse.cpp
    dce.cpp
    fuse.cpp
    hoist_scalars.cpp
    inline.cpp
    inline_plan.cpp
    licm.cpp
    remarks.cpp
    runner.cpp
    schedule.cpp
  LINKS kumiko_lir
  PRIVATE_LINKS kumiko::fmt)
