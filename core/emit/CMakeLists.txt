# Each of these folders depends only on those above it.
add_subdirectory(script/runtime)
add_subdirectory(script/expressions)
add_subdirectory(script/program)
add_subdirectory(script/input)
add_subdirectory(script/body)

kumiko_library(emit
  SOURCES
    emit.cpp
    golden_case.cpp
    handout.cpp
    mlir/body.cpp
    mlir/columns.cpp
    mlir/functions.cpp
    mlir/loop.cpp
    mlir/main_function.cpp
    mlir/mlir.cpp
    mlir/operand.cpp
    mlir/schema_function.cpp
    plain_listing.cpp
    script/javascript.cpp
    script/ruby.cpp
    script/type_declarations.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko_script_body kumiko_script_runtime kumiko::fmt)
kumiko_embed(kumiko_emit emit_texts.hpp kHandoutStyle handout.css)
kumiko_optimise_for_least_size(kumiko_emit)
