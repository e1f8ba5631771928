kernport_library(kernport_passes
                 SOURCES branches_to_selects.cpp contract.cpp counted_loops.cpp inline_calls.cpp keep_in_registers.cpp propagate.cpp
                         remove_jumps.cpp rename_registers.cpp simplify.cpp split_aggregates.cpp split_vectors.cpp
                 LINK kernport_analysis)
kernport_test(passes_test SOURCES passes_test.cpp LINK kernport_passes kernport_frontend)
