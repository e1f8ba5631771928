cmake_path(GET KERNPORT_CLANG_LIBRARY PARENT_PATH llvm_libraries)
find_library(KERNPORT_LLD_ELF lldELF HINTS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED)
find_library(KERNPORT_LLD_COMMON lldCommon HINTS ${llvm_libraries} NO_DEFAULT_PATH REQUIRED)

kernport_library(kernport_linker SOURCES linker.cpp
                 LINK kernport_ir kernport_protocol ${KERNPORT_LLD_ELF} ${KERNPORT_LLD_COMMON} kernport_clang z zstd)
