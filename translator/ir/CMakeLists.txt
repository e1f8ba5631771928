kernport_library(kernport_ir SOURCES diagnostics.cpp expr.cpp module.cpp stmt.cpp type.cpp walk.cpp
                 LINK fmt::fmt)
