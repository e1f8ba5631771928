kernport_library(kernport_frontend
                 SOURCES clang_driver.cpp comments.cpp expr_reader.cpp linker.cpp opencl_reader.cpp stmt_reader.cpp
                         unit_reader.cpp
                 LINK kernport_ir kernport_clang)
