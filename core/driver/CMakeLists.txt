kumiko_library(driver
  SOURCES
    benchmark.cpp
    compilation.cpp
    evaluation.cpp
    lir_program.cpp
    results.cpp
    stages.cpp
  LINKS kumiko_input kumiko_passes kumiko_interp
  PRIVATE_LINKS kumiko::fmt kumiko_columnar)
