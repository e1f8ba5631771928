add_subdirectory(openmp)
