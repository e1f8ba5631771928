kernport_library(kernport_nvcc_options SOURCES options.cpp toolchain.cpp LINK kernport_clang kernport_harness_support)

add_executable(kernport-nvcc compile.cpp device_link.cpp main.cpp)
target_link_libraries(kernport-nvcc PRIVATE kernport_nvcc_options kernport_cuda_program_text kernport_opencl_rewriter
                                            kernport_run_translator fmt::fmt)
target_compile_definitions(kernport-nvcc PRIVATE KERNPORT_OPENMP_LIBRARY="${KERNPORT_OPENMP_LIBRARY}")
set_target_properties(kernport-nvcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_BIN_DIR})
add_dependencies(kernport-nvcc kernport_cuda kernport-compile)
add_dependencies(kernport kernport-nvcc kernport_cuda_openmp)  # the harness builds CUDA cases with them

if(KERNPORT_TESTS)
  add_test(NAME Suites.Cuda COMMAND kernport test ${PROJECT_SOURCE_DIR}/suites/cuda --backend kernport)
  set_tests_properties(Suites.Cuda PROPERTIES ENVIRONMENT KERNPORT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)
endif()
kernport_test(nvcc_test SOURCES nvcc_test.cpp LINK kernport_nvcc_options DEPENDS kernport-nvcc)
