kumiko_library(emit
  SOURCES
    emit.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko::fmt)
# None of this is in a hot loop, and the page has to download it.
target_compile_options(kumiko_emit PRIVATE $<$<CONFIG:Release>:-Os>)
