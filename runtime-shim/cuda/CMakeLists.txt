# `kernport port` copies these sources into ported projects, so they are C++17 and use no library but OpenCL.
set(CMAKE_CXX_STANDARD 17)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/kernport)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/share/kernport/cuda SYMBOLIC)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${KERNPORT_LIB_DIR})

kernport_library(kernport_cuda_interface SOURCES core/error.cpp core/interface.cpp)

add_library(kernport_cuda_api OBJECT
  api/allocation.cpp api/copy.cpp api/device.cpp api/launch.cpp api/registration.cpp api/stream.cpp
  core/context.cpp core/memory.cpp core/registry.cpp core/runtime.cpp)
target_link_libraries(kernport_cuda_api PUBLIC kernport_cuda_interface)

# What kernport-nvcc links. Some OpenCL drivers do not load beside the system's libstdc++.
add_library(kernport_cuda SHARED devices/opencl.cpp devices/opencl_choice.cpp)
target_link_libraries(kernport_cuda PRIVATE kernport_cuda_api OpenCL)
target_link_options(kernport_cuda PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:-z,nodelete LINKER:-z,defs)
set_target_properties(kernport_cuda PROPERTIES OUTPUT_NAME kernport-cuda BUILD_RPATH $ORIGIN)
add_dependencies(kernport_cuda kernport_opencl)

# For kernels that were translated to C++ ahead of time.
add_library(kernport_cuda_openmp SHARED devices/openmp.cpp)
target_compile_options(kernport_cuda_openmp PRIVATE -fopenmp)
target_link_libraries(kernport_cuda_openmp PRIVATE kernport_cuda_api)
target_link_options(kernport_cuda_openmp PRIVATE -fopenmp)
set_target_properties(kernport_cuda_openmp PROPERTIES OUTPUT_NAME kernport-cuda-openmp)

set(CMAKE_CXX_STANDARD 20)
kernport_test(cuda_runtime_test SOURCES core/core_test.cpp core/memory.cpp core/registry.cpp LINK kernport_cuda_interface)
