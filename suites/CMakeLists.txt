# One test for each folder of cases: the small sizes, on both lowerings.
file(GLOB cases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.case.json)
list(TRANSFORM cases REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
  add_test(NAME Suites.${folder}
           COMMAND kernport test ${CMAKE_CURRENT_SOURCE_DIR}/${folder} --backend kernport,kernport-serial)
  # `kernport test` lets an unsupported case by, but Kernport must run all of these.
  set_tests_properties(Suites.${folder} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "[0-9]+ unsupported"
                       ENVIRONMENT KERNPORT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)
endforeach()
