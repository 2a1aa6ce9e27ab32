# Each folder depends only on those above it.
add_subdirectory(ir)
add_subdirectory(text)
add_subdirectory(transforms)
add_subdirectory(interp)

kumiko_library(mlir
  SOURCES dataflow.cpp debugger.cpp workbench.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko_mlir_transforms kumiko_mlir_interp kumiko::fmt)
kumiko_optimise_for_size(kumiko_mlir)
