kumiko_library(sema
  SOURCES
    analysis.cpp
    axes.cpp
    check_equalities.cpp
    check_inputs.cpp
    constants.cpp
    exactness.cpp
    folding.cpp
    import_arguments.cpp
    import_call.cpp
    inputs.cpp
    module_loader.cpp
    names.cpp
    normalise.cpp
    ordering.cpp
    prune.cpp
    resolve_call.cpp
    resolve_inputs.cpp
    snast.cpp
    stamp.cpp
    stamp_errors.cpp
    tree_printer.cpp
  LINKS kumiko_syntax
  PRIVATE_LINKS kumiko::fmt)
# In these a `Node` is NAST's, and in the others SNAST's.
set_source_files_properties(check_equalities.cpp normalise.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
kumiko_optimise_for_size(kumiko_sema)
