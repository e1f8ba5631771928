# The program is linked against the real runtime, and the test puts the simulator in its place.
add_executable(hsa_saxpy saxpy.c)
target_link_libraries(hsa_saxpy PRIVATE kernport_options hsa-runtime64)

add_test(NAME HsaExample.Translates
         COMMAND kernport translate ${CMAKE_CURRENT_SOURCE_DIR}/saxpy.cl --to hsa --gpu gfx1030 -o saxpy.hsaco)
add_test(NAME HsaExample.RunsOnTheSimulator COMMAND hsa_saxpy saxpy.hsaco)
add_test(NAME HsaExample.ExplainsCuda
         COMMAND kernport translate ${PROJECT_SOURCE_DIR}/suites/cuda/saxpy.cu --to hsa --gpu gfx90a --explain)
set_tests_properties(HsaExample.ExplainsCuda PROPERTIES PASS_REGULAR_EXPRESSION "saxpy on gfx90a, in waves of 64")
set_tests_properties(HsaExample.Translates PROPERTIES FIXTURES_SETUP saxpy)
set_tests_properties(HsaExample.RunsOnTheSimulator PROPERTIES FIXTURES_REQUIRED saxpy TIMEOUT 300
                     ENVIRONMENT LD_LIBRARY_PATH=${KERNPORT_LIB_DIR}/kernport/hsa-sim)
