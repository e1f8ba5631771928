#include "runtime-shim/opencl/api/platform.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "runtime-shim/opencl/core/queue.h"
#include "runtime-shim/opencl/cpu/device.h"
#include "runtime-shim/opencl/hsa/absence_query.h"
#include "runtime-shim/opencl/hsa/device.h"

namespace kernport::opencl {
namespace {

constexpr std::string_view kExtensions[] = {"cl_khr_icd"};

void get_platform_ids(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  require(platforms ? room != 0 : count != nullptr, CL_INVALID_VALUE);
  if (platforms) platforms[0] = &Platform::instance();
  if (count) *count = 1;
}

void get_platform_info(cl_platform_id platform, cl_platform_info name, const Answer& answer) {
  if (platform != nullptr) from<Platform>(platform);
  switch (name) {
    case CL_PLATFORM_PROFILE: return answer.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION: return answer.text(kVersionText);
    case CL_PLATFORM_NUMERIC_VERSION: return answer.value<cl_version>(CL_MAKE_VERSION(3, 0, 0));
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return answer.text("Kernport");
    case CL_PLATFORM_EXTENSIONS: return answer.text(std::string(kExtensions[0]));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return answer.list(with_version(kExtensions, CL_MAKE_VERSION(1, 0, 0)));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return answer.value<cl_ulong>(1);
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.text("KP");
    case kHsaAbsenceQuery: return answer.text(hsa_devices().absence);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices, cl_uint* count) {
  if (platform != nullptr) from<Platform>(platform);
  require(devices ? room != 0 : count != nullptr, CL_INVALID_VALUE);
  if (count) *count = 0;
  const std::vector<Device*> found = Platform::find_devices(type);
  for (size_t i = 0; devices && i < found.size() && i < room; ++i) devices[i] = found[i];
  if (count) *count = found.size();
}

void unload_platform_compiler(cl_platform_id platform) { from<Platform>(platform); }

void get_device_and_host_timer(cl_device_id device, cl_ulong* device_time, cl_ulong* host_time) {
  from<Device>(device);
  require(device_time != nullptr && host_time != nullptr, CL_INVALID_VALUE);
  *device_time = *host_time = now_ns();
}

void get_host_timer(cl_device_id device, cl_ulong* time) { get_device_and_host_timer(device, time, time); }

/// The devices that KERNPORT_DEVICE lists, or else the CPU and any HSA GPUs. The first is the default.
std::vector<Device*> visible_devices(bool wants_gpus) {
  const char* setting = std::getenv("KERNPORT_DEVICE");
  const bool is_set = setting != nullptr && *setting != '\0';
  std::istringstream names(is_set ? setting : (wants_gpus ? "cpu,hsa" : "cpu"));
  std::vector<Device*> devices;
  const auto add = [&](Device* device) {
    if (std::ranges::count(devices, device) == 0) devices.push_back(device);
  };
  for (std::string name; std::getline(names, name, ',');) {
    if (name == "cpu") {
      add(&cpu_device());
    } else if (name == "hsa" || name == "hsa-sim") {
      const HsaDevices& found = name == "hsa" ? hsa_devices() : simulated_hsa_devices();
      if (is_set && found.devices.empty()) throw ApiError{CL_DEVICE_NOT_FOUND, found.absence};
      std::ranges::for_each(found.devices, add);
    } else {
      throw ApiError{CL_DEVICE_NOT_FOUND, "KERNPORT_DEVICE names '" + name + "', but takes cpu, hsa and hsa-sim"};
    }
  }
  return devices;
}

}  // namespace

Platform& Platform::instance() {
  static Platform& platform = *new Platform;
  return platform;
}

cl_device_type Platform::type_of(const Device& device) {
  const char* setting = std::getenv("KERNPORT_DEVICE_TYPE");
  const std::string_view wanted = setting ? setting : "";
  if (wanted.empty() || wanted == "cpu") return device.properties().type;
  if (wanted == "gpu") return CL_DEVICE_TYPE_GPU;
  if (wanted == "any") return device.properties().type | CL_DEVICE_TYPE_GPU;
  throw ApiError{CL_DEVICE_NOT_FOUND, "KERNPORT_DEVICE_TYPE must be 'cpu', 'gpu' or 'any'"};
}

std::vector<Device*> Platform::find_devices(cl_device_type type) {
  constexpr cl_device_type kKnown = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                    CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kKnown) == 0), CL_INVALID_DEVICE_TYPE);
  std::vector<Device*> devices = visible_devices((type & CL_DEVICE_TYPE_GPU) != 0);
  const Device* wanted_default = (type & CL_DEVICE_TYPE_DEFAULT) ? devices.front() : nullptr;
  std::erase_if(devices, [&](const Device* device) { return device != wanted_default && !(type & type_of(*device)); });
  require(!devices.empty(), CL_DEVICE_NOT_FOUND);
  return devices;
}

std::vector<cl_name_version> with_version(std::span<const std::string_view> names, cl_version version) {
  std::vector<cl_name_version> list;
  for (const std::string_view name : names) {
    list.push_back({version});
    name.copy(list.back().name, CL_NAME_VERSION_MAX_NAME_SIZE - 1);
  }
  return list;
}

void add_platform_entries(cl_icd_dispatch& table) {
  table.clGetPlatformIDs = kEntry<get_platform_ids>;
  table.clGetPlatformInfo = kQuery<get_platform_info>;
  table.clGetDeviceIDs = kEntry<get_device_ids>;
  table.clUnloadCompiler = [] { return CL_SUCCESS; };
  table.clUnloadPlatformCompiler = kEntry<unload_platform_compiler>;
  table.clGetDeviceAndHostTimer = kEntry<get_device_and_host_timer>;
  table.clGetHostTimer = kEntry<get_host_timer>;
}

}  // namespace kernport::opencl
