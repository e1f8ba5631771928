kernport_library(kernport_harness_fuzz
  SOURCES batch.cpp campaign.cpp command.cpp expressions.cpp generator.cpp indices.cpp kernel.cpp reducer.cpp
          statements.cpp verdict.cpp
  LINK kernport_harness)
kernport_test(fuzz_test SOURCES fuzz_test.cpp LINK kernport_harness_fuzz)

if(KERNPORT_TESTS)
  # A folder that is kept would resume, and check nothing.
  add_test(NAME Fuzz.FixedSeeds
           COMMAND sh -c "rm -rf fixed-seeds && \"$0\" fuzz fixed-seeds --seed 3001 --count 20 --reduce 0" $<TARGET_FILE:kernport>)
  set_tests_properties(Fuzz.FixedSeeds PROPERTIES TIMEOUT 600)
endif()
