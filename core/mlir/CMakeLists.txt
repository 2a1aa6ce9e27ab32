kumiko_library(mlir
  SOURCES
    affine.cpp
    arguments.cpp
    arithmetic.cpp
    attribute.cpp
    attribute_parser.cpp
    c_library.cpp
    cursor.cpp
    datum.cpp
    dependence.cpp
    evaluate.cpp
    example_arguments.cpp
    failure.cpp
    fuse.cpp
    implied_body.cpp
    interpreter.cpp
    ir.cpp
    lower.cpp
    number.cpp
    op_rules.cpp
    ops.cpp
    parse_regions.cpp
    parser.cpp
    printer.cpp
    structure.cpp
    tidy.cpp
    transform.cpp
    type.cpp
    value_names.cpp
    verifier.cpp
    workbench.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko_input kumiko::fmt)
# The programs are lessons, and the page has to download this.
target_compile_options(kumiko_mlir PRIVATE $<$<CONFIG:Release>:-Os>)
