add_library(kernport_hsa_sim SHARED
  api.cpp decoder.cpp dispatch.cpp loader.cpp memory.cpp queue.cpp wave.cpp
  isa/cross_lane.cpp isa/floating.cpp isa/integer.cpp isa/memory.cpp isa/scalar.cpp isa/vector_unit.cpp)
target_include_directories(kernport_hsa_sim SYSTEM PRIVATE $<TARGET_PROPERTY:kernport_clang,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(kernport_hsa_sim PRIVATE kernport_code_object fmt::fmt LLVM)
target_compile_options(kernport_hsa_sim PRIVATE -ffp-contract=off -fno-semantic-interposition)
target_link_options(kernport_hsa_sim PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,defs)
set_target_properties(kernport_hsa_sim PROPERTIES OUTPUT_NAME kernport-hsa-sim LIBRARY_OUTPUT_DIRECTORY ${KERNPORT_LIB_DIR})
# For LD_LIBRARY_PATH. Only the link has the runtime's name, so one process can load both libraries.
file(MAKE_DIRECTORY ${KERNPORT_LIB_DIR}/kernport/hsa-sim)
file(CREATE_LINK ../../libkernport-hsa-sim.so ${KERNPORT_LIB_DIR}/kernport/hsa-sim/libhsa-runtime64.so.1 SYMBOLIC)

kernport_test(hsa_sim_test SOURCES api_test.cpp LINK kernport_hsa_sim kernport_hsa)
