# Each folder depends only on those above it.
add_subdirectory(trees)
add_subdirectory(resolve)
add_subdirectory(check)

kumiko_library(sema
  SOURCES analysis.cpp module_loader.cpp
  LINKS kumiko_sema_resolve kumiko_sema_check
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_sema)
