kernport_library(kernport_analysis SOURCES access.cpp liveness.cpp origins.cpp registers.cpp waiting.cpp
                 LINK kernport_ir)
