kumiko_library(syntax
  SOURCES
    ast_printer.cpp
    domain.cpp
    expression_parser.cpp
    habits.cpp
    lexer.cpp
    parser.cpp
    string_literal.cpp
    token_stream.cpp
  LINKS kumiko_kernels
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_syntax)
