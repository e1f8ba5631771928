cmake_minimum_required(VERSION 3.25)
project(Kernport VERSION 0.1.0 LANGUAGES C CXX)

option(KERNPORT_WERROR "Treat compiler warnings as errors" OFF)
option(KERNPORT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# The build folder has the layout of an installation, so the programs find each other by relative paths.
set(KERNPORT_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(KERNPORT_LIB_DIR ${PROJECT_BINARY_DIR}/lib)
set(KERNPORT_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/kernport)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shim/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(kernport_options INTERFACE)
target_include_directories(kernport_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime-shim/include)
target_compile_options(kernport_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers
                                                  $<$<BOOL:${KERNPORT_WERROR}>:-Werror>)
target_compile_definitions(kernport_options INTERFACE KERNPORT_VERSION="${PROJECT_VERSION}")

# kernport_library(NAME SOURCES files... [LINK libraries...])
function(kernport_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC kernport_options ${ARG_LINK})
endfunction()

if(KERNPORT_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

# kernport_test(NAME SOURCES files... [LINK libraries...] [DEPENDS targets that the tests run...])
function(kernport_test name)
  if(NOT KERNPORT_TESTS)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK;DEPENDS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE kernport_options ${ARG_LINK} GTest::gmock GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE KERNPORT_TEST_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                             KERNPORT_TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 ENVIRONMENT KERNPORT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)
endfunction()

add_subdirectory(translator)
add_subdirectory(rewriters)
add_subdirectory(runtime-shim)
add_subdirectory(harness)
add_subdirectory(translator/tools)
