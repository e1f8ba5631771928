add_subdirectory(printing)
add_subdirectory(openmp)
