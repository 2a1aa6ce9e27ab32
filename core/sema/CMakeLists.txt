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
