kernport_library(kernport_port SOURCES assess.cpp build_file.cpp device_code.cpp port.cpp project.cpp
                 LINK kernport_cuda_program_text kernport_cuda_rewriter kernport_nvcc_options kernport_opencl_rewriter
                      kernport_openmp kernport_output_files)

add_executable(kernport-port main.cpp)
target_link_libraries(kernport-port PRIVATE kernport_port kernport_run_translator CLI11::CLI11)
set_target_properties(kernport-port PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_LIBEXEC_DIR})
add_dependencies(kernport kernport-port)

kernport_test(port_test SOURCES port_test.cpp LINK kernport_harness_support DEPENDS kernport)
