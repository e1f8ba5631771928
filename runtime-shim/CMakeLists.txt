add_subdirectory(opencl)
add_subdirectory(cuda)
