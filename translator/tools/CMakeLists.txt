# `kernport` links no LLVM, so that it can be copied to a machine without it. What needs Clang is in libexec.
add_executable(kernport kernport.cpp)
target_link_libraries(kernport PRIVATE kernport_options CLI11::CLI11)
set_target_properties(kernport PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_BIN_DIR})
