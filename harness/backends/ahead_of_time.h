#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

/// Runs `kernport translate`, then the C++ compiler `compiler`, as a user of the ahead-of-time output does.
std::shared_ptr<const Backend> make_ahead_of_time_backend(BackendInfo info, std::string compiler);

}  // namespace kernport::harness
