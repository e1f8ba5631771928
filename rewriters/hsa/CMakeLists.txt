# Needs no LLVM, so the driver can use it too.
kernport_library(kernport_code_object SOURCES code_object.cpp LINK nlohmann_json::nlohmann_json)

cmake_path(GET KERNPORT_CLANG_LIBRARY PARENT_PATH llvm_libraries)
set(builtins ${CMAKE_CURRENT_BINARY_DIR}/builtins.bc)
add_custom_command(OUTPUT ${builtins} DEPENDS builtins.cl
  COMMAND ${llvm_libraries}/../bin/clang --target=amdgcn-amd-amdhsa -nogpulib -Xclang -mcode-object-version=none
          -cl-std=CL2.0 -cl-no-stdinc -include opencl-c-base.h -Wall -Werror -O1 -Xclang -disable-llvm-passes
          -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/builtins.cl -o ${builtins})
set_source_files_properties(device_libraries.cpp PROPERTIES OBJECT_DEPENDS ${builtins} COMPILE_DEFINITIONS
  "KERNPORT_HSA_BUILTINS=\"${builtins}\";KERNPORT_DEBIAN_BITCODE_DIR=\"/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/amdgcn/bitcode\"")

kernport_library(kernport_hsa SOURCES device_libraries.cpp explain.cpp front_end.cpp passes.cpp rewriter.cpp
                 LINK kernport_code_object kernport_frontend kernport_linker fmt::fmt)
kernport_test(hsa_rewriter_test SOURCES rewriter_test.cpp LINK kernport_hsa)

if(KERNPORT_TESTS)
  add_subdirectory(example)
endif()
