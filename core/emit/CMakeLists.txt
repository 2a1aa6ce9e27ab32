kumiko_library(emit
  SOURCES
    emit.cpp
    mlir/body.cpp
    mlir/columns.cpp
    mlir/functions.cpp
    mlir/loop.cpp
    mlir/main_function.cpp
    mlir/mlir.cpp
    mlir/operand.cpp
    mlir/schema_function.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko::fmt)
# None of this is in a hot loop, and the page has to download it.
target_compile_options(kumiko_emit PRIVATE $<$<CONFIG:Release>:-Os>)
