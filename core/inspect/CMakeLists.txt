kumiko_library(inspect
  SOURCES
    debugger.cpp
    dependencies.cpp
    diff.cpp
    explanation.cpp
    hand_edit.cpp
    history.cpp
    kin.cpp
    op_index.cpp
    pipeline.cpp
    preview.cpp
    sample.cpp
    steps.cpp
    trial.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_inspect)
