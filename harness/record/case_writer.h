#pragma once

#include "harness/record/capture.h"

namespace kernport::harness {

struct CaseWriterOptions {
  Path capture_folder;
  Path case_folder;
  size_t keep = 1;       // cases for each kernel
  double tolerance = 0;  // relative, for floating-point values
};

struct WrittenCases {
  std::vector<Path> files;
  std::vector<std::string> omissions;  // kernels that have no case, each with the reason
};

/// Turns the captures of a finished program into cases. It replaces no case that is already there.
WrittenCases write_cases(const CaseWriterOptions& options);

}  // namespace kernport::harness
