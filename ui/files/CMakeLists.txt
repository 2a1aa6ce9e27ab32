kumiko_library(files SOURCES files.cpp LINKS kumiko_sema)
