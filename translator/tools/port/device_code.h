#pragma once

#include "rewriters/opencl/rewriter.h"
#include "translator/tools/port/project.h"

namespace kernport::port {

/// The device code of one CUDA file, or of several that need each other.
struct DeviceCode {
  std::vector<const Source*> units;
  opencl::DeviceProgram program;
};

/// Everything that stands in the way of a port.
struct Obstacles {
  std::vector<UnsupportedUse> unsupported;
  std::vector<std::string> errors;

  bool empty() const { return unsupported.empty() && errors.empty(); }
};

/// Translates all the CUDA files that it can, and adds what stops the others to `obstacles`.
std::vector<DeviceCode> translate_device_code(const Project& project, Obstacles& obstacles);

}  // namespace kernport::port
