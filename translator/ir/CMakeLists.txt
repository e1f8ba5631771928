kernport_library(kernport_ir SOURCES diagnostics.cpp expr.cpp module.cpp print.cpp stmt.cpp type.cpp validate.cpp
                 walk.cpp
                 LINK fmt::fmt)
kernport_test(validate_test SOURCES validate_test.cpp LINK kernport_ir)
