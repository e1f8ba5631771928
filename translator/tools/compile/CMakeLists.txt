find_library(KERNPORT_SLEEF_LIBRARY sleef REQUIRED)

add_executable(kernport-compile includes.cpp jobs.cpp main.cpp shared_object.cpp signature.cpp)
target_link_libraries(kernport-compile PRIVATE kernport_frontend kernport_openmp kernport_protocol kernport_hsa kernport_linker)
target_compile_definitions(kernport-compile PRIVATE KERNPORT_SLEEF_LIBRARY="${KERNPORT_SLEEF_LIBRARY}"
                           KERNPORT_SYSTEM_LIBRARY_DIR="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
set_target_properties(kernport-compile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_LIBEXEC_DIR})
add_dependencies(kernport_opencl kernport-compile)
