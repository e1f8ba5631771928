#include "runtime-shim/opencl/core/context.h"

#include "runtime-shim/opencl/api/platform.h"

namespace kernport::opencl {
namespace {

using Notify = void (*)(const char*, const void*, size_t, void*);

std::vector<cl_context_properties> checked_properties(const cl_context_properties* list) {
  std::vector<cl_context_properties> properties = copy_properties(list, CL_INVALID_PROPERTY);
  for (size_t i = 0; i + 1 < properties.size(); i += 2) {
    if (properties[i] == CL_CONTEXT_PLATFORM) {
      require(properties[i + 1] == reinterpret_cast<cl_context_properties>(Platform::instance().handle()),
              CL_INVALID_PLATFORM);
    } else {
      require(properties[i] == CL_CONTEXT_INTEROP_USER_SYNC, CL_INVALID_PROPERTY);
      require(properties[i + 1] == CL_TRUE || properties[i + 1] == CL_FALSE, CL_INVALID_PROPERTY);
    }
  }
  return properties;
}

cl_context create_context(const cl_context_properties* list, cl_uint count, const cl_device_id* devices, Notify notify,
                          void* user_data) {
  std::vector<cl_context_properties> properties = checked_properties(list);
  require(count != 0 && devices != nullptr && (notify != nullptr || user_data == nullptr), CL_INVALID_VALUE);
  Devices named;  // asking for all of the platform's would load the HSA runtime
  for (cl_device_id handle : std::span(devices, count)) named.push_back(&from<Device>(handle));
  return new Context(choose_devices({devices, count}, named), std::move(properties));
}

cl_context create_context_from_type(const cl_context_properties* list, cl_device_type type, Notify notify,
                                    void* user_data) {
  std::vector<cl_context_properties> properties = checked_properties(list);
  require(notify != nullptr || user_data == nullptr, CL_INVALID_VALUE);
  return new Context(Platform::find_devices(type), std::move(properties));
}

void get_context_info(cl_context handle, cl_context_info name, const Answer& answer) {
  const Context& context = from<Context>(handle);
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return answer.value<cl_uint>(context.reference_count());
    case CL_CONTEXT_NUM_DEVICES: return answer.value<cl_uint>(context.devices.size());
    case CL_CONTEXT_DEVICES:
      return answer.list(std::vector<cl_device_id>(context.devices.begin(), context.devices.end()));
    case CL_CONTEXT_PROPERTIES: return answer.list(context.properties);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_context_entries(cl_icd_dispatch& table) {
  table.clCreateContext = kEntry<create_context>;
  table.clCreateContextFromType = kEntry<create_context_from_type>;
  table.clRetainContext = kEntry<retain<Context>>;
  table.clReleaseContext = kEntry<release<Context>>;
  table.clGetContextInfo = kQuery<get_context_info>;
  table.clSetContextDestructorCallback = kEntry<set_release_callback<Context, cl_context>>;
}

}  // namespace kernport::opencl
