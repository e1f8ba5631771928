add_subdirectory(printing)
add_subdirectory(openmp)
add_subdirectory(opencl)
