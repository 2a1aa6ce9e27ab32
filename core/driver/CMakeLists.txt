kumiko_library(driver
  SOURCES
    compilation.cpp
    results.cpp
    stages.cpp
  LINKS kumiko_sema
  PRIVATE_LINKS kumiko::fmt)
