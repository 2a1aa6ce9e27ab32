# Each library links only to those above it.
add_subdirectory(base)
add_subdirectory(kernels)
add_subdirectory(syntax)
add_subdirectory(sema)
add_subdirectory(driver)
