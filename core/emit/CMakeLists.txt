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
    script/body.cpp
    script/dialect.cpp
    script/functions.cpp
    script/input_description.cpp
    script/input_fields.cpp
    script/javascript.cpp
    script/names.cpp
    script/needs.cpp
    script/program.cpp
    script/quick_tests.cpp
    script/range.cpp
    script/ruby.cpp
    script/runtime_helpers.cpp
    script/shared_values.cpp
    script/statements.cpp
    script/step_builder.cpp
    script/type_declarations.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko::fmt)
kumiko_embed(kumiko_emit emit_texts.hpp
  kJavaScriptRuntime script/runtime.js
  kJavaScriptDecimals script/runtime_decimal.js
  kJavaScriptInput script/runtime_input.js
  kRubyRuntime script/runtime.rb
  kRubyDecimals script/runtime_decimal.rb
  kRubyInput script/runtime_input.rb
  kHandoutStyle handout.css)
kumiko_optimise_for_size(kumiko_emit)
