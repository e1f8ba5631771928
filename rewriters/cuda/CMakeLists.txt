kernport_library(kernport_cuda_program_text SOURCES program_text.cpp LINK kernport_cuda_interface kernport_ir)
kernport_library(kernport_cuda_rewriter SOURCES editor.cpp edits.cpp host_reader.cpp host_text.cpp
                         launches.cpp spelling.cpp tokens.cpp
                 LINK kernport_frontend fmt::fmt)
kernport_test(cuda_rewriter_test SOURCES launches_test.cpp LINK kernport_cuda_rewriter)
