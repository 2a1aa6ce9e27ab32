kumiko_library(files SOURCES files.cpp line_reader.cpp text_format.cpp writing.cpp LINKS kumiko_sema)
kumiko_optimise_for_size(kumiko_files)
