kumiko_library(sema
  SOURCES
    analysis.cpp
    axes.cpp
    check_inputs.cpp
    constants.cpp
    folding.cpp
    import_arguments.cpp
    import_call.cpp
    inputs.cpp
    module_loader.cpp
    names.cpp
    normalise.cpp
    ordering.cpp
    resolve_call.cpp
    resolve_inputs.cpp
    snast.cpp
    stamp.cpp
    stamp_errors.cpp
    tree_printer.cpp
    unsatisfiable.cpp
  LINKS kumiko_syntax
  PRIVATE_LINKS kumiko::fmt)
# In these a `Node` is NAST's, and in the others SNAST's.
set_source_files_properties(normalise.cpp unsatisfiable.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
kumiko_optimise_for_size(kumiko_sema)
