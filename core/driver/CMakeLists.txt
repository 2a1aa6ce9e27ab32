kumiko_library(driver
  SOURCES
    compilation.cpp
    lir_program.cpp
    results.cpp
    stages.cpp
  LINKS kumiko_input kumiko_passes kumiko_interp
  PRIVATE_LINKS kumiko::fmt)
