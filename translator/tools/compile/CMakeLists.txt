cmake_path(GET KERNPORT_CLANG_LIBRARY PARENT_PATH llvm_libraries)
find_library(KERNPORT_SLEEF_LIBRARY sleef REQUIRED)
find_library(KERNPORT_LLD_ELF lldELF HINTS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED)
find_library(KERNPORT_LLD_COMMON lldCommon HINTS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED)

add_executable(kernport-compile includes.cpp jobs.cpp main.cpp shared_object.cpp signature.cpp)
target_link_libraries(kernport-compile PRIVATE kernport_frontend kernport_openmp kernport_protocol
                      ${KERNPORT_LLD_ELF} ${KERNPORT_LLD_COMMON} kernport_clang z zstd)
target_compile_definitions(kernport-compile PRIVATE KERNPORT_SLEEF_LIBRARY="${KERNPORT_SLEEF_LIBRARY}"
                           KERNPORT_SYSTEM_LIBRARY_DIR="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
set_target_properties(kernport-compile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_LIBEXEC_DIR})
add_dependencies(kernport_opencl kernport-compile)
