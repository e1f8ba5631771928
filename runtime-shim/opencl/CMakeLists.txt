cmake_path(GET KERNPORT_CLANG_LIBRARY PARENT_PATH llvm_libraries)
find_library(KERNPORT_OPENMP_LIBRARY omp HINTS ${llvm_libraries} REQUIRED)

# What the driver and the compiler that it starts share.
kernport_library(kernport_protocol SOURCES compiler/digest.cpp compiler/file.cpp compiler/protocol.cpp
                 LINK fmt::fmt nlohmann_json::nlohmann_json xxhash)
kernport_library(kernport_compiler_client SOURCES compiler/cache.cpp compiler/client.cpp compiler/options.cpp
                         compiler/source_file.cpp
                 LINK kernport_protocol)

add_library(kernport_opencl_api INTERFACE)
target_compile_definitions(kernport_opencl_api INTERFACE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_0_APIS
                           CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)

add_library(kernport_opencl SHARED
  api/buffer_commands.cpp api/context.cpp api/device.cpp api/icd.cpp api/image.cpp api/kernel.cpp api/launch.cpp
  api/memory.cpp api/platform.cpp api/program.cpp api/queue.cpp api/shared_memory.cpp
  core/context.cpp core/error.cpp core/image.cpp core/kernel.cpp core/memory.cpp core/program.cpp core/queue.cpp
  core/transfer.cpp
  cpu/checker.cpp cpu/device.cpp cpu/program.cpp cpu/threads.cpp
  hsa/arguments.cpp hsa/channel.cpp hsa/device.cpp hsa/print_buffer.cpp hsa/program.cpp hsa/runtime.cpp)
set_source_files_properties(cpu/threads.cpp PROPERTIES COMPILE_OPTIONS -fopenmp)
target_link_libraries(kernport_opencl PRIVATE kernport_compiler_client kernport_opencl_api ${KERNPORT_OPENMP_LIBRARY})
target_link_libraries(kernport_opencl PRIVATE kernport_code_object)
# Threads and exit handlers outlive any dlclose.
target_link_options(kernport_opencl PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:-z,nodelete LINKER:-z,defs)
set_target_properties(kernport_opencl PROPERTIES OUTPUT_NAME kernport-opencl LIBRARY_OUTPUT_DIRECTORY ${KERNPORT_LIB_DIR})
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/etc/OpenCL/vendors/kernport.icd CONTENT "$<TARGET_FILE:kernport_opencl>\n")

kernport_test(driver_test
  SOURCES api/image_test.cpp api/launch_test.cpp api/memory_test.cpp api/program_test.cpp api/queue_test.cpp
          compiler/cache_test.cpp compiler/options_test.cpp process_test.cpp
  LINK kernport_compiler_client kernport_opencl_api OpenCL
  DEPENDS kernport_opencl)

kernport_test(hsa_device_test SOURCES hsa/device_test.cpp LINK kernport_opencl_api OpenCL
              DEPENDS kernport_opencl kernport_hsa_sim)

if(KERNPORT_TESTS)
  include(piglit.cmake)
endif()
kernport_test(checker_test SOURCES cpu/checker_test.cpp LINK kernport_protocol kernport_opencl_api OpenCL DEPENDS kernport_opencl)
