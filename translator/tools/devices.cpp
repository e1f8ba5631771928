#include "translator/tools/devices.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>
#include <vector>

#include "runtime-shim/opencl/hsa/absence_query.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

/// Every handle starts with a pointer to its driver's functions.
template <class Handle>
const cl_icd_dispatch& driver_of(Handle handle) {
  return **reinterpret_cast<const cl_icd_dispatch* const*>(handle);
}

template <class Query, class Handle>
std::string text_of(Query query, Handle handle, cl_uint name) {
  size_t size = 0;
  query(handle, name, 0, nullptr, &size);
  std::vector<char> text(size + 1);
  query(handle, name, size, text.data(), nullptr);
  return text.data();
}

/// Zero where the device is too old to know the query.
template <class T>
T value_of(cl_device_id device, cl_device_info name) {
  T value{};
  driver_of(device).clGetDeviceInfo(device, name, sizeof value, &value, nullptr);
  return value;
}

std::string names_of(std::initializer_list<std::pair<bool, const char*>> choices, const char* separator) {
  std::vector<const char*> names;
  for (const auto& [chosen, name] : choices) {
    if (chosen) names.push_back(name);
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, separator));
}

void print_device(cl_device_id device) {
  const auto text = [&](cl_device_info name) { return text_of(driver_of(device).clGetDeviceInfo, device, name); };
  const auto has = [&](const char* extension) {
    return text(CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos;
  };
  const auto number = [&](cl_device_info name) { return value_of<cl_uint>(device, name); };
  const auto type = value_of<cl_device_type>(device, CL_DEVICE_TYPE);
  fmt::print("  {} ({})\n", text(CL_DEVICE_NAME),
             names_of({{type & CL_DEVICE_TYPE_CPU, "CPU"},
                       {type & CL_DEVICE_TYPE_GPU, "GPU"},
                       {type & CL_DEVICE_TYPE_ACCELERATOR, "accelerator"}},
                      ", "));
  fmt::print("    {} compute units, {} MiB, {} KiB local memory, groups of up to {}\n",
             number(CL_DEVICE_MAX_COMPUTE_UNITS), value_of<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE) >> 20,
             value_of<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE) >> 10,
             value_of<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  fmt::print("    supports: {}\n",
             names_of({{has("cl_khr_fp64"), "fp64"},
                       {has("cl_khr_fp16"), "fp16"},
                       {number(CL_DEVICE_IMAGE_SUPPORT), "images"},
                       {has("cl_khr_int64_base_atomics"), "64-bit atomics"},
                       {has("cl_ext_float_atomics"), "float atomics"},
                       {number(CL_DEVICE_MAX_NUM_SUB_GROUPS), "sub-groups"},
                       {number(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), "work-group collectives"},
                       {number(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), "generic address space"},
                       {value_of<size_t>(device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), "program-scope variables"},
                       {number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), "non-uniform groups"},
                       {value_of<cl_bitfield>(device, CL_DEVICE_SVM_CAPABILITIES), "SVM"}},
                      ", "));
}

void print_driver(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) return fmt::print("{}\n  cannot be loaded: {}\n", library, dlerror());
  const auto find =
      reinterpret_cast<cl_api_clGetExtensionFunctionAddress>(dlsym(handle, "clGetExtensionFunctionAddress"));
  const auto get_platforms = reinterpret_cast<cl_api_clGetPlatformIDs>(find ? find("clIcdGetPlatformIDsKHR") : nullptr);
  cl_uint count = 0;
  if (get_platforms == nullptr || get_platforms(0, nullptr, &count) != CL_SUCCESS || count == 0) {
    return fmt::print("{}\n  has no OpenCL platform\n", library);
  }
  std::vector<cl_platform_id> platforms(count);
  get_platforms(count, platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    const cl_icd_dispatch& driver = driver_of(platform);
    fmt::print("{}: {}\n", text_of(driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME),
               text_of(driver.clGetPlatformInfo, platform, CL_PLATFORM_VERSION));
    if (driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) {
      fmt::print("  has no device\n");
      continue;
    }
    std::vector<cl_device_id> devices(count);
    driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    std::ranges::for_each(devices, print_device);
    if (text_of(driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME) != "Kernport") continue;
    const std::string absence = text_of(driver.clGetPlatformInfo, platform, opencl::kHsaAbsenceQuery);
    if (!absence.empty()) fmt::print("  no HSA device: {}\n", absence);
  }
}

/// In a process of its own, since drivers bring LLVMs that clash, and one that crashes should hide no other.
void print_driver_apart(const std::string& library) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    print_driver(library);
    std::fflush(stdout);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) fmt::print("{}\n  crashed: {}\n", library, strsignal(WTERMSIG(status)));
}

/// `place` is a folder of .icd files, one such file, or a library.
void add_libraries(const fs::path& place, std::vector<std::string>& libraries) {
  std::error_code ignored;
  if (fs::is_directory(place, ignored)) {
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(place, ignored), {})) {
      if (file.extension() == ".icd") add_libraries(file, libraries);
    }
    return;
  }
  std::string library = place;
  if (place.extension() == ".icd") {
    if (!std::getline(std::ifstream(place), library)) return;
    library.erase(library.find_last_not_of(" \r") + 1);
  }
  if (!library.empty() && std::ranges::count(libraries, library) == 0) libraries.push_back(library);
}

}  // namespace

void list_devices(const fs::path& own_icd) {
  std::vector<std::string> libraries;
  add_libraries(own_icd, libraries);
  if (const fs::path system = "/etc/OpenCL/vendors"; fs::exists(system)) add_libraries(system, libraries);
  for (const char* variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"}) {
    const char* value = std::getenv(variable);
    std::istringstream places(value ? value : "");
    for (std::string place; std::getline(places, place, ':');) add_libraries(place, libraries);
  }
  std::ranges::for_each(libraries, print_driver_apart);
}

}  // namespace kernport
