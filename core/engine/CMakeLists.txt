# Each folder depends only on those above it.
add_subdirectory(storage)
add_subdirectory(loops)
add_subdirectory(codegen)
add_subdirectory(plan)
add_subdirectory(exec)
add_subdirectory(io)
