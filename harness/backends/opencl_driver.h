#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

/// An OpenCL driver, which child processes get as the only one that they can see.
class OpenclDriver {
 public:
  /// `location` is an .icd file, a folder of them, or the driver's library.
  explicit OpenclDriver(const Path& location);

  Environment environment(Environment settings) const;
  /// Throws Failure if there are none.
  std::vector<Device> list_devices(const Environment& settings) const;

 private:
  TemporaryFolder vendors_;
};

/// `device` is an index into the driver's list.
std::shared_ptr<const Backend> make_opencl_backend(BackendInfo info, std::shared_ptr<const OpenclDriver> driver,
                                                   size_t device);

/// The .icd files in a folder, in order; or `location` itself if it is a file.
std::vector<Path> icd_files(const Path& location);

}  // namespace kernport::harness
