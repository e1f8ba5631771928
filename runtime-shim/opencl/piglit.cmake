# The quick part of piglit's OpenCL tests. docs/driver.md says why the other API tests cannot pass.
set(piglit /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/piglit)

function(piglit_test name)
  add_test(NAME Piglit.${name} COMMAND kernport exec --device-type cpu -- ${ARGN})
  # piglit also exits with 0 when it skips.
  set_tests_properties(Piglit.${name} PROPERTIES PASS_REGULAR_EXPRESSION "\"result\": \"pass\"" TIMEOUT 300
                       ENVIRONMENT KERNPORT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)
endfunction()

foreach(name
    build-program compile-program create-buffer create-command-queue create-context create-context-from-type
    create-image create-kernel create-kernels-in-program create-program-with-binary create-program-with-source
    create-sampler enqueue-copy-buffer enqueue-copy-buffer-rect enqueue-fill-buffer enqueue-fill-image
    enqueue-map-buffer enqueue-migrate-mem-objects enqueue-read_write-buffer get-context-info get-device-ids
    get-event-info get-image-info get-kernel-arg-info get-kernel-info get-kernel-work-group-info
    get-mem-object-info get-platform-ids
    get-platform-info get-program-build-info get-program-info link-program retain_release-command-queue
    retain_release-context retain_release-event retain_release-kernel retain_release-mem-object
    retain_release-program set-kernel-arg unload-compiler)
  piglit_test(${name} ${piglit}/bin/cl-api-${name})
endforeach()

foreach(name custom-buffer-flags custom-flush-after-enqueue-kernel custom-run-simple-kernel
             program-max-work-item-sizes program-predefined-macros)
  piglit_test(${name} ${piglit}/bin/cl-${name})
endforeach()

foreach(name attributes calls-struct get-global-id get-group-id global-offset image-read-2d image-write-2d
             local-memory program-scope-arrays reserved-words sampler sizeof switch-case)
  piglit_test(${name} ${piglit}/bin/cl-program-tester ${piglit}/tests/cl/program/execute/${name}.cl)
endforeach()
