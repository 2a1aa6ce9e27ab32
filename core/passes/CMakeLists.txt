# A new pass is one file here and one row in passes.hpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kumiko_library(passes
  SOURCES ${sources}
  LINKS kumiko_lir
  PRIVATE_LINKS kumiko::fmt)
