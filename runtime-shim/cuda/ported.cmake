# Builds Kernport's CUDA runtime inside a ported project. KERNPORT_TARGET is opencl or openmp.
get_filename_component(kernport_root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
set(kernport_headers ${kernport_root}/runtime-shim/include)
file(GLOB kernport_sources ${CMAKE_CURRENT_LIST_DIR}/*/*.cpp)

add_library(kernport_cuda STATIC ${kernport_sources})
set_target_properties(kernport_cuda PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON
                      UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(kernport_cuda PRIVATE -O1)
target_include_directories(kernport_cuda PRIVATE ${kernport_root})
target_include_directories(kernport_cuda SYSTEM PUBLIC ${kernport_headers} ${kernport_headers}/cuda)
# The assembler embeds each .cl file, and takes its path from here.
target_compile_options(kernport_cuda INTERFACE "SHELL:-Xassembler \"-I${PROJECT_SOURCE_DIR}\"")

find_package(Threads REQUIRED)
target_link_libraries(kernport_cuda PUBLIC Threads::Threads)
if(KERNPORT_TARGET STREQUAL opencl)
  find_package(OpenCL REQUIRED)
  target_link_libraries(kernport_cuda PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
else()
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  target_link_libraries(kernport_cuda PUBLIC OpenMP::OpenMP_CXX)
endif()
