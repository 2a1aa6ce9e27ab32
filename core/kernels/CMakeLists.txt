kumiko_library(kernels
  SOURCES
    accumulator.cpp
    apply.cpp
    arithmetic.cpp
    compare.cpp
    convert.cpp
    decimal.cpp
    function.cpp
    function_table.cpp
    number_text.cpp
    run_error.cpp
    signature.cpp
    type.cpp
    unicode_case.cpp
    value.cpp
    value_text.cpp
    work.cpp
  LINKS kumiko_base
  PRIVATE_LINKS kumiko::fmt kumiko::fast_float kumiko::boost kumiko::unicode_tables)
