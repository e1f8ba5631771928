kernport_library(kernport_printing SOURCES declarations.cpp names.cpp statement_printer.cpp syntax.cpp
                 LINK kernport_analysis)
