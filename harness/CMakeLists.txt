# Each folder uses only those above it here.
find_package(benchmark REQUIRED)
find_package(muparser REQUIRED)
find_package(OpenCL REQUIRED)
find_package(pugixml REQUIRED)
find_package(utf8cpp REQUIRED)

add_library(kernport_harness_opencl INTERFACE)
target_compile_definitions(kernport_harness_opencl INTERFACE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)

# kernport_embed(SOURCE files...): SOURCE uses KERNPORT_EMBED on these files, named from the repository's root.
function(kernport_embed source)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^/]")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -Wa,-I${PROJECT_SOURCE_DIR})
endfunction()

kernport_library(kernport_harness_support SOURCES support/files.cpp support/process.cpp)

kernport_library(kernport_harness_cases
  SOURCES cases/case.cpp cases/comparison.cpp cases/contents.cpp cases/data_type.cpp cases/document.cpp
          cases/expression.cpp cases/npy.cpp
  LINK kernport_harness_support kernport_ir muparser::muparser nlohmann_json::nlohmann_json)
# Random data must be the same on every machine.
target_compile_options(kernport_harness_cases PRIVATE -ffp-contract=off)

# A driver may need a newer libstdc++ than the system's, so the worker loads none, nor a library that would.
kernport_library(kernport_harness_protocol SOURCES worker/protocol.cpp LINK nlohmann_json::nlohmann_json)
add_executable(kernport-worker worker/library_engine.cpp worker/main.cpp worker/opencl_engine.cpp)
target_link_libraries(kernport-worker PRIVATE kernport_harness_opencl kernport_harness_protocol kernport_harness_support
                                              OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_link_options(kernport-worker PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(kernport-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${KERNPORT_LIBEXEC_DIR})

kernport_library(kernport_harness_backends
  SOURCES backends/ahead_of_time.cpp backends/discovery.cpp backends/host_function.cpp backends/opencl_driver.cpp
          backends/cuda_program.cpp backends/worker_session.cpp
  LINK kernport_harness_cases kernport_harness_protocol)

kernport_library(kernport_harness_results
  SOURCES results/baseline.cpp results/junit.cpp results/results.cpp results/speedup.cpp results/text.cpp
          results/tuning.cpp
  LINK kernport_harness_support fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml utf8cpp)

kernport_library(kernport_harness_running
  SOURCES running/peaks.cpp running/provenance.cpp running/timing.cpp running/trial.cpp
  LINK kernport_harness_backends kernport_harness_results benchmark::benchmark)
kernport_embed(running/peaks.cpp harness/running/peaks.cl)

# The layer lives in the recorded program, where it must bring no libstdc++ either.
find_library(XXHASH_LIBRARY xxhash REQUIRED)
kernport_library(kernport_harness_capture SOURCES record/capture.cpp
                 LINK kernport_harness_support nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})
add_library(kernport-record MODULE record/layer.cpp)
target_link_libraries(kernport-record PRIVATE kernport_harness_capture kernport_harness_opencl)
target_link_options(kernport-record PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(kernport-record PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${KERNPORT_LIB_DIR} CXX_VISIBILITY_PRESET hidden)

kernport_library(kernport_harness_record SOURCES record/case_writer.cpp record/program_copy.cpp record/signature.cpp
                 LINK kernport_harness_capture kernport_harness_cases)

find_file(KERNPORT_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED DOC "Chart.js 3")
kernport_library(kernport_harness_report
  SOURCES report/csv.cpp report/html.cpp report/markdown.cpp report/metrics.cpp report/report.cpp report/svg.cpp
  LINK kernport_harness_results)
target_compile_definitions(kernport_harness_report PRIVATE KERNPORT_CHART_JS="${KERNPORT_CHART_JS}")
kernport_embed(report/html.cpp harness/report/page.css harness/report/page.html harness/report/page.js ${KERNPORT_CHART_JS})

kernport_library(kernport_harness
  SOURCES commands/commands.cpp commands/console.cpp commands/record.cpp commands/report.cpp commands/run.cpp
          commands/suite_run.cpp commands/test_and_bench.cpp commands/tune.cpp
  LINK kernport_harness_record kernport_harness_report kernport_harness_running CLI11::CLI11)
add_dependencies(kernport_harness kernport-record kernport-worker)

kernport_test(harness_test
  SOURCES cases/case_test.cpp cases/comparison_test.cpp cases/schema_test.cpp commands/commands_test.cpp
          record/signature_test.cpp report/report_test.cpp results/baseline_test.cpp running/provenance_test.cpp
  LINK kernport_harness DEPENDS kernport kernport_opencl)
add_subdirectory(hsa-sim)
add_subdirectory(fuzz)
