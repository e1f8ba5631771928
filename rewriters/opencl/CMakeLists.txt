kernport_library(kernport_opencl_rewriter
                 SOURCES address_spaces.cpp calls.cpp dialect.cpp divergence.cpp fold_temporaries.cpp
                         hidden_parameters.cpp kernel_parameters.cpp lockstep.cpp rewriter.cpp space_graph.cpp tidy.cpp
                         text/declarations.cpp text/expr_printer.cpp text/file.cpp text/prelude.cpp
                 LINK kernport_frontend kernport_passes kernport_printing)
