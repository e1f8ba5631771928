#pragma once

#include <string>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

namespace kernport::cuda {

/// The device that KERNPORT_DEVICE names. By default: Kernport's, else a GPU, else any with SVM. Throws Error.
cl_device_id choose_opencl_device();

/// Zero where the device is too old to know the query.
template <class T>
T device_value(cl_device_id device, cl_device_info name) {
  T value{};
  clGetDeviceInfo(device, name, sizeof value, &value,
                  nullptr);  // NOLINT(bugprone-sizeof-expression): T may be a handle
  return value;
}

/// `query` is one of the clGet*Info functions, and `subject` its arguments up to the name of what is asked.
template <class Query, class... Subject>
std::string text_of(Query query, Subject... subject) {
  size_t size = 0;
  query(subject..., 0, nullptr, &size);
  std::string text(size + 1, '\0');
  query(subject..., size, text.data(), nullptr);
  text.resize(text.find('\0'));
  return text;
}

}  // namespace kernport::cuda
