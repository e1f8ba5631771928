#include "runtime-shim/cuda/devices/opencl_choice.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

struct Candidate {
  cl_device_id device;
  std::string platform;  // its name and version
  std::string name;

  bool has_svm() const { return device_value<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES) != 0; }
};

template <class Handle, class Query, class... Subject>
std::vector<Handle> list_of(Query query, Subject... subject) {
  cl_uint count = 0;
  if (query(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  query(subject..., count, handles.data(), nullptr);
  return handles;
}

using PlatformQuery = decltype(&clGetPlatformIDs);

std::vector<Candidate> candidates(PlatformQuery query) {
  std::vector<Candidate> found;
  if (query == nullptr) return found;
  for (cl_platform_id platform : list_of<cl_platform_id>(query)) {
    const std::string title = text_of(clGetPlatformInfo, platform, CL_PLATFORM_NAME) + ", " +
                              text_of(clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
    for (cl_device_id device : list_of<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      found.push_back({device, title, text_of(clGetDeviceInfo, device, CL_DEVICE_NAME)});
    }
  }
  return found;
}

/// Kernport's driver needs no installing: it is found beside this library, or on the library path.
PlatformQuery kernport_driver() {
  void* library = dlopen("libkernport-opencl.so", RTLD_NOW);
  return library == nullptr ? nullptr : reinterpret_cast<PlatformQuery>(dlsym(library, "clIcdGetPlatformIDsKHR"));
}

bool mentions(const std::string& text, const char* word) { return strcasestr(text.c_str(), word) != nullptr; }

/// Kernport's driver reads the variable too, and then offers only the device that it names.
bool is_kernports(std::string_view wanted) {
  return wanted.empty() || wanted == "cpu" || wanted == "hsa" || wanted == "hsa-sim";
}

/// Higher is better, and 0 will not do.
int suitability(const Candidate& candidate, const char* wanted) {
  if (!candidate.has_svm()) return 0;
  if (is_kernports(wanted) && mentions(candidate.platform, "kernport")) return 3;
  // Platforms come first, since "intel" is also in the name of many a CPU device.
  if (*wanted != '\0')
    return mentions(candidate.platform, wanted) ? 2 : static_cast<int>(mentions(candidate.name, wanted));
  return (device_value<cl_device_type>(candidate.device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0 ? 2 : 1;
}

}  // namespace

cl_device_id choose_opencl_device() {
  const char* variable = std::getenv("KERNPORT_DEVICE");
  const char* wanted = variable != nullptr ? variable : "";
  std::vector<Candidate> all;
  if (is_kernports(wanted)) all = candidates(kernport_driver());
  // Loading every installed driver is slow.
  if (all.empty()) all = candidates(clGetPlatformIDs);
  const auto best = std::max_element(all.begin(), all.end(), [&](const Candidate& left, const Candidate& right) {
    return suitability(left, wanted) < suitability(right, wanted);
  });
  if (best != all.end() && suitability(*best, wanted) != 0) return best->device;

  std::string reason = "there is no OpenCL device with shared virtual memory";
  if (*wanted != '\0') reason += " that matches KERNPORT_DEVICE='" + std::string(wanted) + "'";
  for (const Candidate& candidate : all) {
    reason +=
        "\n  found: " + candidate.name + " (" + candidate.platform + ")" + (candidate.has_svm() ? "" : ", without SVM");
  }
  fail_loudly(cudaErrorNoDevice, reason);
}

}  // namespace kernport::cuda
