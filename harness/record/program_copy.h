#pragma once

#include "harness/record/capture.h"
#include "harness/record/signature.h"

namespace kernport::harness {

/// A captured program, written where cases can build it without the original's folders.
struct ProgramCopy {
  std::string source;  // relative to the cases
  std::vector<std::string> options;
  Declarations declarations;
};

/// Writes the source, and the headers that it includes, below `case_folder`.
ProgramCopy copy_program(const Capture& capture, const Path& case_folder);

}  // namespace kernport::harness
