kumiko_library(interp
  SOURCES
    interpreter.cpp
  LINKS kumiko_lir)
