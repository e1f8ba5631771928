find_package(OpenMP REQUIRED COMPONENTS CXX)

add_custom_command(OUTPUT smooth.cpp smooth.h
                   COMMAND kernport translate ${CMAKE_CURRENT_SOURCE_DIR}/smooth.cl --to openmp -o smooth.cpp
                   DEPENDS smooth.cl kernport-translate VERBATIM)
add_executable(smooth_example main.cpp smooth.cpp)
target_include_directories(smooth_example PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(smooth_example PRIVATE kernport_options OpenMP::OpenMP_CXX)
add_test(NAME Example.SmoothGivesTheRightMeans COMMAND smooth_example)
