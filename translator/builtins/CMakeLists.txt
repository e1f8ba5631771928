kernport_library(kernport_builtins
                 SOURCES atomic.cpp call.cpp conversion.cpp expand.cpp generic_pointers.cpp geometric.cpp image.cpp
                         math.cpp memory.cpp printf.cpp relational.cpp sub_group.cpp traits.cpp work_group.cpp
                 LINK kernport_ir)

# The tests of kernport/builtins.h are here, since everything in its folder is installed.
kernport_test(header_test SOURCES header_accuracy_test.cpp header_exact_test.cpp header_group_test.cpp LINK sleef)
if(KERNPORT_TESTS)
  target_compile_definitions(header_test PRIVATE KERNPORT_SLEEF)
  target_compile_options(header_test PRIVATE -march=native -ffp-contract=off -fno-math-errno
                                             -fsanitize=undefined,float-cast-overflow
                                             -fno-sanitize=vptr -fsanitize-undefined-trap-on-error)
endif()

kernport_test(expand_test SOURCES expand_test.cpp LINK kernport_opencl_api OpenCL DEPENDS kernport_opencl)
