# `kernport` links no LLVM, so that it can be copied to a machine without it. What needs Clang is in libexec.
add_executable(kernport kernport.cpp translate_command.cpp)
target_link_libraries(kernport PRIVATE kernport_options kernport_harness kernport_harness_fuzz CLI11::CLI11)
set_target_properties(kernport PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_BIN_DIR})

kernport_library(kernport_driver_commands SOURCES devices.cpp driver_commands.cpp
                 LINK CLI11::CLI11 fmt::fmt kernport_harness_support kernport_opencl_api)
target_link_libraries(kernport PRIVATE kernport_driver_commands)
kernport_test(driver_commands_test SOURCES driver_commands_test.cpp LINK kernport_protocol
              DEPENDS kernport kernport_opencl)

kernport_library(kernport_output_files SOURCES output_files.cpp LINK kernport_clang)
kernport_library(kernport_run_translator SOURCES run_translator.cpp LINK kernport_clang kernport_ir)

add_executable(kernport-translate translate.cpp targets/cuda.cpp targets/hsa.cpp targets/openmp.cpp)
target_link_libraries(kernport-translate PRIVATE kernport_port kernport_run_translator)
target_link_libraries(kernport-translate PRIVATE kernport_frontend kernport_openmp kernport_output_files CLI11::CLI11)
target_link_libraries(kernport-translate PRIVATE kernport_hsa)
set_target_properties(kernport-translate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_LIBEXEC_DIR})
add_dependencies(kernport kernport-translate)
kernport_test(translate_test SOURCES translate_test.cpp LINK kernport_harness_support DEPENDS kernport)
kernport_test(debugging_test SOURCES debugging_test.cpp LINK kernport_harness_support DEPENDS kernport kernport_opencl)
add_subdirectory(compile)
add_subdirectory(nvcc)
add_subdirectory(port)
