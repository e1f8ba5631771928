#pragma once

#include "harness/results/results.h"

namespace kernport::harness {

/// JUnit XML, with one test suite for each back end.
std::string to_junit(const ResultFile& file);

}  // namespace kernport::harness
