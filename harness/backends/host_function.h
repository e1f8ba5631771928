#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

// These compile a case's C function and call it on the input image. They throw Failure.

/// Leaves every buffer in the output image, which may be the input image.
void run_setup(const SessionContext& context);

/// Leaves the buffers that are checked in the output image.
void run_reference_function(const SessionContext& context);

}  // namespace kernport::harness
