kernport_library(kernport_opencl_rewriter
                 SOURCES address_spaces.cpp calls.cpp dialect.cpp divergence.cpp fold_temporaries.cpp
                         hidden_parameters.cpp kernel_parameters.cpp lockstep.cpp rewriter.cpp space_graph.cpp tidy.cpp
                         text/declarations.cpp text/expr_printer.cpp text/file.cpp text/prelude.cpp
                 LINK kernport_frontend kernport_passes kernport_printing)

kernport_test(cuda_to_opencl_test SOURCES rewriter_test.cpp LINK kernport_opencl_rewriter)

# PoCL has no warps, so it runs the lockstep versions.
if(KERNPORT_TESTS)
  foreach(run arithmetic:cpu language:cpu objects:cpu pointers:cpu threads:cpu threads:pocl)
    string(REPLACE ":" ";" parts ${run})
    list(POP_FRONT parts program device)
    add_test(NAME CudaToOpencl.${program}_on_${device}
             COMMAND sh -c "\"$0\" \"$1\" -o $2 && ./$2" ${KERNPORT_BIN_DIR}/kernport-nvcc
                     ${CMAKE_CURRENT_SOURCE_DIR}/test_programs/${program}.cu ${program}_on_${device})
    set_tests_properties(CudaToOpencl.${program}_on_${device} PROPERTIES TIMEOUT 600
                         ENVIRONMENT "KERNPORT_DEVICE=${device};KERNPORT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")
  endforeach()
endif()
