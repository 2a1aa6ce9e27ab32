# MLIR's ops, types and attributes, and their verifier.
kumiko_library(mlir_ir
  SOURCES affine.cpp attribute.cpp dependence.cpp failure.cpp implied_body.cpp ir.cpp number.cpp
    op_rules.cpp ops.cpp structure.cpp type.cpp verifier.cpp
  LINKS kumiko_kernels
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_mlir_ir)
