#pragma once

#include <string_view>

#include "runtime-shim/opencl/api/entry.h"
#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

inline constexpr const char* kVersionText = "OpenCL 3.0 Kernport " KERNPORT_VERSION;

class Platform : public Object<_cl_platform_id, CL_INVALID_PLATFORM> {
 public:
  static Platform& instance();

  /// The devices of `type`. Throws when there are none.
  static std::vector<Device*> find_devices(cl_device_type type);
  /// The type that `device` reports, which KERNPORT_DEVICE_TYPE can change for programs that want only a GPU.
  static cl_device_type type_of(const Device& device);
};

std::vector<cl_name_version> with_version(std::span<const std::string_view> names, cl_version version);

}  // namespace kernport::opencl
