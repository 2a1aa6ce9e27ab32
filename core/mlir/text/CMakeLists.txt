# The parser and the printer.
kumiko_library(mlir_text
  SOURCES attribute_parser.cpp cursor.cpp parse_regions.cpp parser.cpp printer.cpp value_names.cpp
  LINKS kumiko_mlir_ir
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_mlir_text)
