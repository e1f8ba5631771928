kernport_library(kernport_frontend
                 SOURCES clang_driver.cpp comments.cpp expr_reader.cpp linker.cpp opencl_reader.cpp stmt_reader.cpp
                         unit_reader.cpp
                         bit_fields.cpp cuda_reader.cpp cuda_unit_reader.cpp cxx_call_reader.cpp cxx_expr_reader.cpp
                         cxx_names.cpp cxx_object_reader.cpp cxx_type_reader.cpp unsupported.cpp
                 LINK kernport_ir kernport_clang)
kernport_test(opencl_reader_test SOURCES opencl_reader_test.cpp LINK kernport_frontend)
