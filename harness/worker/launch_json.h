#pragma once

#include <nlohmann/json.hpp>

#include "harness/cases/launch.h"

namespace kernport::harness {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, kind, number, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelLaunch, kernel, global, local, offset, arguments)

}  // namespace kernport::harness
