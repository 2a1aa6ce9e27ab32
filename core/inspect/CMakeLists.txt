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
# None of this is in a hot loop, and the page has to download it.
target_compile_options(kumiko_inspect PRIVATE $<$<CONFIG:Release>:-Os>)
