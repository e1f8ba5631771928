kernport_library(kernport_openmp
  SOURCES checks.cpp program_variables.cpp rewriter.cpp scratch.cpp serial.cpp
          cpp/code_printer.cpp cpp/declarations.cpp cpp/expr_printer.cpp cpp/files.cpp
          simd/accesses.cpp simd/choose_gang.cpp simd/counters.cpp simd/explain.cpp simd/guards.cpp simd/isolate.cpp
          simd/lane_exprs.cpp simd/lane_loops.cpp simd/lower.cpp simd/masks.cpp simd/one_lane.cpp simd/queries.cpp
          simd/regions.cpp simd/row_walks.cpp simd/runs.cpp simd/shapes.cpp simd/speculate.cpp simd/stages.cpp
          simd/whole_gang.cpp
  LINK kernport_builtins kernport_passes kernport_printing)

kernport_test(explain_test SOURCES simd/explain_test.cpp LINK kernport_openmp kernport_frontend)
kernport_test(lowering_test SOURCES lowering_test.cpp LINK kernport_opencl_api OpenCL DEPENDS kernport_opencl)
