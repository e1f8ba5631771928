find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22 GLOBAL)
find_library(KERNPORT_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

add_library(kernport_clang INTERFACE)
target_include_directories(kernport_clang SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(kernport_clang INTERFACE ${KERNPORT_CLANG_LIBRARY} LLVM)
target_compile_definitions(kernport_clang INTERFACE KERNPORT_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}"
                           KERNPORT_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

add_subdirectory(ir)
add_subdirectory(frontend)
add_subdirectory(analysis)
add_subdirectory(passes)
add_subdirectory(builtins)
